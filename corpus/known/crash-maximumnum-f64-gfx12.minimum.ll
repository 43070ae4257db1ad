; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O2 %s -o -

; The minimum, on gfx1250.
; releases: bad 22-24; good none
; says: fault [Branch relaxation pass]
; shows: signal

define amdgpu_gs void @main(double inreg %s0, ptr addrspace(1) %v0) {
entry:
  %minimumnum = call double @llvm.minimumnum.f64(double %s0, double 0.0)
  store double %minimumnum, ptr addrspace(1) %v0, align 8
  ret void
}

declare double @llvm.minimumnum.f64(double, double)

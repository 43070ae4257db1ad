; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -

; In a graphics shader, maximumnum and minimumnum of doubles are selected as V_MAX_F64 and V_MIN_F64, which
; gfx12 has only in their _NUM forms. llc faults in branch relaxation, likely when it asks for the size of the
; instruction.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: fault [Branch relaxation pass]
; found by: wavefuzz
; shows: signal

define amdgpu_ps void @main(double %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %maximumnum = call double @llvm.maximumnum.f64(double %v0, double 0.0)
  store double %maximumnum, ptr addrspace(1) %v1, align 8
  ret void
}

declare double @llvm.maximumnum.f64(double, double)

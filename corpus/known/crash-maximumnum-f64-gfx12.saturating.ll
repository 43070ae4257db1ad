; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O0 %s -o -

; fptosi.sat of a double clamps with the same instruction.
; releases: bad 23-24; good 22
; says: fault [Branch relaxation pass]
; shows: signal

define amdgpu_hs void @main(double %v0, ptr addrspace(1) %v1) {
entry:
  %fptosi.sat = call i33 @llvm.fptosi.sat.i33.f64(double %v0)
  store i33 %fptosi.sat, ptr addrspace(1) %v1, align 8
  ret void
}

declare i33 @llvm.fptosi.sat.i33.f64(double)

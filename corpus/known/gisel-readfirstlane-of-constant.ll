; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O0 -global-isel %s -o -

; The low word of the double is the constant 0, in a VGPR. Its readfirstlane is selected as s_mov_b32 of that
; register rather than of the constant: "illegal VGPR to SGPR copy".
; pass: instruction-select
; releases: bad 21-22; good 19-20, 23-24
; found by: wavefuzz
; shows: compiler-error machine-verifier

define amdgpu_hs void @main(ptr addrspace(1) %v0, i32 %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = icmp ne i32 %v1, 0
  %sitofp = sitofp i1 %icmp to double
  %readfirstlane = call double @llvm.amdgcn.readfirstlane.f64(double %sitofp)
  store double %readfirstlane, ptr addrspace(1) %v0, align 8
  ret void
}

declare double @llvm.amdgcn.readfirstlane.f64(double)

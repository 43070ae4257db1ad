; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -

; A shuffle in wave64 borrows the two linear VGPRs of a 64-bit reduction, and gives both to v_permlane64_b32 as
; its result. ACO's own validator refuses that.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs float @main(ptr addrspace(1) inreg %s0, i32 %v0, i32 %v1, i64 %v2) {
entry:
  %atomicrmw = atomicrmw add ptr addrspace(1) %s0, i64 %v2 syncscope("agent") release
  %ds.bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 %v1, i32 %v0)
  %bitcast = bitcast i32 %ds.bpermute to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)

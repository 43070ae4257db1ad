; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -O1 %s -o -

; The mask of init.whole.wave has a class that includes EXEC, which v_cndmask_b32 cannot take.
; pass: si-wqm
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: V_CNDMASK_B32 [SI Whole Quad Mode]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs_chain void @main(ptr addrspace(1) %v0) {
entry:
  %init.whole.wave = call i1 @llvm.amdgcn.init.whole.wave()
  store i1 %init.whole.wave, ptr addrspace(1) %v0, align 1
  ret void
}

declare i1 @llvm.amdgcn.init.whole.wave()

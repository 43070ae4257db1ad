; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -

; The arguments of the call fill every VGPR that "amdgpu-num-vgpr" allows, so none is left for the strict.wwm.
; The pass faults where it should report that; with a limit of 33 the shader compiles.
; pass: si-pre-allocate-wwm-regs
; releases: bad 22-24; good none
; says: Illegal physical register for instruction: V_MOV_B32 [SI Pre-allocate WWM Registers]
; found by: wavefuzz
; shows: signal machine-verifier

define amdgpu_gs float @main(i32 %v0) "amdgpu-num-vgpr"="28" {
entry:
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v0)
  %call = call amdgpu_gfx i32 @callee2(<16 x i32> zeroinitializer, <16 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>) convergent
  %bitcast = bitcast i32 %strict.wwm to float
  ret float %bitcast
}

declare amdgpu_gfx i32 @callee2(<16 x i32> %v0, <16 x i32> %v1)

declare i32 @llvm.amdgcn.strict.wwm.i32(i32)

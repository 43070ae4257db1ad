; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -

; fdot2c.f32.bf16 cannot be selected, whatever its operands.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: Cannot select: intrinsic llvm.amdgcn.fdot2c.f32.bf16 [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_gs float @main(<2 x bfloat> %v0, float %v1) {
entry:
  %dot = call float @llvm.amdgcn.fdot2c.f32.bf16(<2 x bfloat> %v0, <2 x bfloat> %v0, float %v1, i1 true)
  ret float %dot
}

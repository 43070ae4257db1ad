; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The scalar offset is uniform but comes from a VALU, and is left in its VGPR: buffer_store_dword v1, off,
; s[0:3], v0. Other functions get a v_readfirstlane_b32; likely the path for graphics shaders makes only the
; descriptor legal.
; pass: si-fix-sgpr-copies
; releases: bad 8-24; good none
; says: Illegal virtual register for instruction: BUFFER_STORE_DWORD_OFFSET_exact [Instruction Selection]
; upstream: https://github.com/llvm/llvm-project/pull/95249
; found by: wavefuzz
; shows: illegal-operand machine-verifier does-not-assemble compiler-error

define amdgpu_vs void @main(<4 x i32> inreg %buffer, float inreg %x) {
  %offset = fptoui float %x to i32
  call void @llvm.amdgcn.raw.buffer.store.f32(float 0.0, <4 x i32> %buffer, i32 0, i32 %offset, i32 0)
  ret void
}

declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)

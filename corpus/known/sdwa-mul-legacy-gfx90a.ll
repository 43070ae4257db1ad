; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.42-amd-amdpal -mcpu=gfx942 -O2 %s -o -
; From gfx90a on, v_mul_legacy_f32 has only its long form, and its short opcode belongs to v_fmac_f64. A shift of
; its result still makes it v_mul_legacy_f32_sdwa, whose bytes LLVM's own disassembler refuses.
; pass: si-peephole-sdwa
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: undecodable

define amdgpu_gs float @main(float %v0) {
entry:
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %v0, float %v0)
  %bitcast = bitcast float %fmul.legacy to <2 x bfloat>
  %shufflevector = shufflevector <2 x bfloat> %bitcast, <2 x bfloat> %bitcast, <2 x i32> <i32 undef, i32 2>
  %bitcast.1 = bitcast <2 x bfloat> %shufflevector to float
  ret float %bitcast.1
}

declare float @llvm.amdgcn.fmul.legacy(float, float)

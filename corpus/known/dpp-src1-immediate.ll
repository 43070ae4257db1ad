; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 %s -o -

; The DPP combiner builds v_add_f32_e64_dpp v0, v0, 2.0 clamp, with a constant in src1, which gfx1100 does not
; allow. llvm-mc-22 rejects the line, while llc-22 with -verify-machineinstrs -filetype=obj accepts it
; silently.
; releases: bad 22; good 15-21, 23-24
; upstream: https://github.com/llvm/llvm-project/pull/201494
; shows: illegal-operand does-not-assemble

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

define amdgpu_ps float @main(i32 %a) {
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %a, i32 273, i32 15, i32 15, i1 true)
  %x = bitcast i32 %d to float
  %r = fadd float %x, 2.0
  %m = call float @llvm.amdgcn.fmed3.f32(float %r, float 0.0, float 1.0)
  ret float %m
}
declare float @llvm.amdgcn.fmed3.f32(float, float, float)

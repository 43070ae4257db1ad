; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The DPP move with old value 1 is merged into v_mul_u32_u24_dpp v1, v0, v1, so a lane with no source lane
; keeps v1 unchanged. The 24-bit mask on b was already dropped because the multiply implies it, so that lane
; returns b with its top 8 bits still set.
; releases: bad 9-24; good 6-8
; shows: miscompile

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

define amdgpu_cs float @main(i32 %a, i32 %b) {
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %a, i32 273, i32 15, i32 15, i1 false)
  %d24 = and i32 %d, 16777215
  %b24 = and i32 %b, 16777215
  %r = mul i32 %d24, %b24
  %f = bitcast i32 %r to float
  ret float %f
}

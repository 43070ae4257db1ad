; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; The DPP move is folded into the first source of v_subrev_u32_dpp. The hardware exchanges the sources of that
; instruction first, so it permutes %b and not %a.
; pass: gcn-dpp-combine
; releases: bad 22-23; good 24
; upstream: https://github.com/llvm/llvm-project/pull/216835
; found by: AMD, on hardware
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %a, i32 177, i32 15, i32 15, i1 true)
  %r = sub i32 %b, %d
  %f = bitcast i32 %r to float
  ret float %f
}

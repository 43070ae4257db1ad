; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 %s -o -

; A variable-index vector extract followed by a shift by 16 is merged into an SDWA form of v_movrels that has
; no encoding. llc segfaults when it later asks for the instruction's size; -amdgpu-sdwa-peephole=0 avoids it.
; releases: bad 10-23; good 24
; upstream: https://github.com/llvm/llvm-project/pull/218592
; shows: signal

define amdgpu_cs float @main(<16 x i32> %v, i32 inreg %i) {
  %e = extractelement <16 x i32> %v, i32 %i
  %r = shl i32 %e, 16
  %f = bitcast i32 %r to float
  ret float %f
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; An unsigned bit-field extract at offset 0 is dropped when its input has enough sign bits. Those bits may be
; ones, and the extract was there to clear them.
; shows: miscompile

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
define amdgpu_ps float @main(i32 %a) {
  %s = ashr i32 %a, 28
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %s, i32 0, i32 8)
  %f = bitcast i32 %r to float
  ret float %f
}

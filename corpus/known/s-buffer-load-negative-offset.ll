; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; A divergent offset `x + constant` is split between a VGPR and the scalar offset, though the sum may wrap. With
; x = -252 the vector part alone is beyond any buffer, so the load gives 0.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs float @main(<4 x i32> inreg %buffer, i32 %x) {
  %negative = or i32 %x, -256
  %aligned = and i32 %negative, -4
  %offset = add i32 %aligned, 1048816
  %word = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %offset, i32 0)
  ret float %word
}

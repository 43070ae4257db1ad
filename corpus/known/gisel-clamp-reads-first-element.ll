; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-- -mcpu=gfx906 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; The clamp of the second element of a vector reads the first.
; pass: amdgpu-regbank-combiner
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %image.getresinfo = call <3 x float> @llvm.amdgcn.image.getresinfo.2dmsaa.v3f32.i32(i32 11, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %extractelement = extractelement <3 x float> %image.getresinfo, i32 1
  %fmed3 = call nnan float @llvm.amdgcn.fmed3.f32(float %extractelement, float 0.0, float 1.0)
  ret float %fmed3
}

declare <3 x float> @llvm.amdgcn.image.getresinfo.2dmsaa.v3f32.i32(i32, i32, <8 x i32>, i32, i32)
declare float @llvm.amdgcn.fmed3.f32(float, float, float)

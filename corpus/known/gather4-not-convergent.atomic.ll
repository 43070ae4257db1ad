; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1000000 memory=0x0

; The gather is sunk into the branch that the atomic optimizer puts around its user.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.2d.v4f32.f32(i32 1, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.gather4, i32 0
  %bitcast = bitcast float %extractelement to i32
  %struct.buffer.atomic.smin = call i32 @llvm.amdgcn.struct.buffer.atomic.smin.i32(i32 %bitcast, <4 x i32> <i32 817994624, i32 4207808, i32 2147483647, i32 268529580>, i32 0, i32 0, i32 0, i32 0)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.gather4.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare i32 @llvm.amdgcn.struct.buffer.atomic.smin.i32(i32, <4 x i32>, i32, i32, i32, i32)

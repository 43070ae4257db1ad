; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-- -mcpu=gfx600 -O3 %s -o -
; entry: @main
; input: exec=0x1000000000 memory=0x0
;   %s0 = 0
;   %v0[0] = 0
;   %v0[1] = 0
;   %v0[2] = 0
;   %v0[3] = 0

; The switch to exact mode comes between the loop and the restore.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, <4 x i32> %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %icmp = icmp ne i32 %s0, 0
  %image.sample = call float @llvm.amdgcn.image.sample.1darray.f32.f32(i32 1, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> %v0, i1 false, i32 0, i32 0)
  %zext = zext i1 %icmp to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %zext, <4 x i32> <i32 785216320, i32 1120, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %image.sample, <4 x i32> <i32 785216320, i32 1120, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  ret float 0.0
}

declare float @llvm.amdgcn.image.sample.1darray.f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)

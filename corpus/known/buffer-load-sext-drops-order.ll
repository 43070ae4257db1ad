; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdhsa -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x8 memory=0x1cb6

; A sign extension is folded into a buffer load of 8 or 16 bits. The new load does not take the old one's place in the
; order of memory accesses, so a later store to the same bytes goes first.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define float @main() {
entry:
  %struct.buffer.load = call i16 @llvm.amdgcn.struct.buffer.load.i16(<4 x i32> <i32 49306432, i32 2146445456, i32 2147483647, i32 274821036>, i32 0, i32 20, i32 0, i32 8)
  call void @llvm.amdgcn.struct.buffer.store.f32(float 0.0, <4 x i32> <i32 49306432, i32 2146445456, i32 2147483647, i32 274821036>, i32 0, i32 20, i32 0, i32 8)
  %sitofp = sitofp i16 %struct.buffer.load to float
  ret float %sitofp
}

declare i16 @llvm.amdgcn.struct.buffer.load.i16(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.struct.buffer.store.f32(float, <4 x i32>, i32, i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0xe91

; buffer_load_i8 comes after the buffer_store_b8 that follows it in the IR. Likely the combine that merges the
; extension makes a new load, and leaves the store chained to the old one.
; pass: amdgpu-isel
; releases: bad 18-24; good none
; shows: miscompile

define float @main() {
entry:
  %raw.buffer.load = call i8 @llvm.amdgcn.raw.buffer.load.i8(<4 x i32> <i32 989899904, i32 1056, i32 2147483647, i32 805400492>, i32 26, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i8(i8 0, <4 x i32> <i32 989899904, i32 1056, i32 2147483647, i32 805400492>, i32 26, i32 0, i32 0)
  %sext = sext i8 %raw.buffer.load to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}

declare i8 @llvm.amdgcn.raw.buffer.load.i8(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i8(i8, <4 x i32>, i32, i32, i32)

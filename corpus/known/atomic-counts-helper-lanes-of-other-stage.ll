; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-- -mcpu=gfx950 -O3 %s -o -
; entry: @main
; input: exec=0x2000000000000 memory=0x0

; Only in a pixel shader is an optimised atomic kept from helper lanes. Here whole quad mode covers its ballot, so it
; counts them, and picks one of them to do the access.
; pass: amdgpu-atomic-optimizer
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main() {
entry:
  %raw.buffer.atomic.xor = call i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32 1, <4 x i32> <i32 149649600, i32 11776, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  %bitcast = bitcast i32 %wqm to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

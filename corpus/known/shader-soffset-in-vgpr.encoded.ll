; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1c02
;   %v0 = 0

; In an object file, the VGPR is encoded as the SGPR of the same number, so the store goes astray.
; releases: bad 24; good none; other 22-23
; shows: miscompile

define amdgpu_gs void @main(i32 %v0) {
entry:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> <i32 754790016, i32 1104, i32 2147483647, i32 163756>, i32 0, i32 %v0, i32 0)
  ret void
}

declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

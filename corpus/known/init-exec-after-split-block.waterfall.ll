; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x100
;   %v0 = 0

; GlobalISel splits the block for the waterfall loop of a buffer access.
; releases: bad 22-24; good none
; shows: miscompile init-exec-first

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(3) inreg %s1, i32 %v0) {
entry:
  %raw.buffer.load = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> <i32 513890368, i32 1056, i32 2147483647, i32 163756>, i32 0, i32 %v0, i32 1)
  call void @llvm.amdgcn.init.exec(i64 -2)
  store i32 %raw.buffer.load, ptr addrspace(3) %s1, align 4
  ret void
}

declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.init.exec(i64)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x200a0285c0
;   %v0 = 0

; With init.exec written after the reduction; it is documented to move to the top of its block.
; releases: bad 22; good 23-24
; shows: miscompile init-exec-first

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, i32 %v0) {
entry:
  %wave.reduce.min = call i32 @llvm.amdgcn.wave.reduce.min.i32(i32 %v0, i32 0)
  call void @llvm.amdgcn.init.exec(i64 -1)
  store i32 %wave.reduce.min, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.min.i32(i32, i32)
declare void @llvm.amdgcn.init.exec(i64)

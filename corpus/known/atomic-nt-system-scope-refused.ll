; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O2 %s -o -

; llc prints a returning, non-temporal buffer atomic of system scope, which its own assembler refuses.
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: does-not-assemble

define amdgpu_gs float @main(ptr addrspace(8) %v0) {
entry:
  %struct.ptr.buffer.atomic.sub = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.sub.i32(i32 0, ptr addrspace(8) %v0, i32 0, i32 0, i32 0, i32 26)
  %bitcast = bitcast i32 %struct.ptr.buffer.atomic.sub to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.struct.ptr.buffer.atomic.sub.i32(i32, ptr addrspace(8), i32, i32, i32, i32)

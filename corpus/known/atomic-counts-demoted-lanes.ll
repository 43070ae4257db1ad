; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-amd-amdpal -mcpu=gfx700 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x30 memory=0x0
;   %s0 = 0
;   %s1 = 0x27fac7fffffff00802c90133707c0
;   %v0 = 0*5, 1

; Each optimised atomic is guarded by ps.live. Two such calls are merged across the demote, so the second atomic
; counts a demoted lane, and picks it to do the access.
; pass: amdgpu-atomic-optimizer
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(8) inreg %s1, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %raw.buffer.atomic.add = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 0, <4 x i32> <i32 725597952, i32 8402944, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  %icmp = icmp ne i32 %v0, 0
  call void @llvm.amdgcn.wqm.demote(i1 %icmp)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 1)
  %struct.ptr.buffer.atomic.add = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.add.i32(i32 %wqm, ptr addrspace(8) %s1, i32 0, i32 0, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.wqm.demote(i1)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare i32 @llvm.amdgcn.struct.ptr.buffer.atomic.add.i32(i32, ptr addrspace(8), i32, i32, i32, i32)

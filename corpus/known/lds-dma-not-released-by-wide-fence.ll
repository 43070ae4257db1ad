; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: block=128,1,1 memory=0x1
;   %in = 0x100000
;   %out = 0x200000

; A release fence for LDS alone waits for a load into LDS at work-group scope, but not at a wider one. So s_barrier comes
; before s_waitcnt vmcnt(0), and a wave reads the other wave's half of the tile too early.
; pass: si-memory-legalizer
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

@tile = internal addrspace(3) global [128 x i32] poison, align 16
define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %out) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %row = and i32 %id, 64
  %base = call i32 @llvm.amdgcn.readfirstlane(i32 %row)
  %dst = getelementptr i32, ptr addrspace(3) @tile, i32 %base
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %src, ptr addrspace(3) %dst, i32 4, i32 0, i32 0)
  fence syncscope("agent") release, !mmra !{!"amdgpu-synchronize-as", !"local"}
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other = xor i32 %id, 64
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %other
  %v = load i32, ptr addrspace(3) %p
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %v, ptr addrspace(1) %q
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
attributes #0 = { "amdgpu-flat-work-group-size"="1,128" }

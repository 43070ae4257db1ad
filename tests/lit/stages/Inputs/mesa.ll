; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 < %s
@tile = internal addrspace(3) global [64 x i32] undef
define amdgpu_cs void @main(ptr addrspace(6) inreg %set, i32 %value) "amdgpu-32bit-address-high-bits"="0xffff8000" "amdgpu-flat-work-group-size"="64,64" {
  call void @llvm.amdgcn.init.exec(i64 -1)
  %entry = getelementptr <4 x i32>, ptr addrspace(6) %set, i32 1, !amdgpu.uniform !{}
  %results = load <4 x i32>, ptr addrspace(6) %entry
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %pinned = call i32 asm sideeffect "; 1", "=v,0"(i32 %value)
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %pinned, ptr addrspace(3) %own
  call void @llvm.amdgcn.s.waitcnt(i32 49279)
  call void @llvm.amdgcn.s.barrier()
  %neighbour = xor i32 %lane, 1
  %other = getelementptr i32, ptr addrspace(3) @tile, i32 %neighbour
  %traded = load i32, ptr addrspace(3) %other
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %traded, <4 x i32> %results, i32 %offset, i32 0, i32 0)
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x30000 memory=0x11b5
;   %s0 = 0xff00ff8000000000400000010000ff
;   %s1 = 0x60000000

; A load through such a descriptor is taken for uniform under GlobalISel, and is read from the first lane.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(8) %s0, ptr addrspace(1) %s1) {
entry:
  %raw.ptr.tbuffer.load = call half @llvm.amdgcn.raw.ptr.tbuffer.load.f16(ptr addrspace(8) %s0, i32 0, i32 0, i32 1, i32 0)
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr half, ptr addrspace(1) %s1, i32 %workitem.id.x
  store half %raw.ptr.tbuffer.load, ptr addrspace(1) %address, align 2
  ret void
}

declare half @llvm.amdgcn.raw.ptr.tbuffer.load.f16(ptr addrspace(8), i32, i32, i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

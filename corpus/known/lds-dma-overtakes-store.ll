; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1
;   %in = 0x100000
;   %out = 0x200000

; global_load_lds_dword follows a ds_write_b32 to the same word with no wait, despite the fence. The store may land last.
; pass: si-memory-legalizer
; releases: bad 22-24; good none
; upstream: https://github.com/llvm/llvm-project/pull/220288
; shows: miscompile

@tile = internal addrspace(3) global [64 x i32] poison, align 16
define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  %old = load i32, ptr addrspace(1) %src
  %other = add i32 %old, 1
  store i32 %other, ptr addrspace(3) %p
  fence syncscope("wavefront") release
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %src, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  %v = load i32, ptr addrspace(3) %p
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %v, ptr addrspace(1) %q
  ret void
}

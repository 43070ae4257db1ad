; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 %s | llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -o -
; entry: @main
; input: exec=0x1 memory=0x1844
;   %s0 = 0
;   %s1[0] = 0x3e8172c0
;   %s1[1] = 0x800420
;   %s1[2] = 0x7fffffff
;   %s1[3] = 0x10016fac
;   %s2 = 0x3003afac7fffffff000032500c4789c0
;   %v0 = 0x40fffffff0

; A typed store writes every component of its format, so opt cuts a <4 x half> of equal elements to one half. Its
; memory operand then has 2 bytes, though tbuffer_store_d16_format_x writes 8. The scheduler moves an earlier
; tbuffer_load_format_x of the last 4 bytes behind it, likely because the two seem disjoint.
; pass: machine-scheduler
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, <4 x i32> inreg %s1, ptr addrspace(8) inreg %s2, ptr addrspace(1) %v0) {
entry:
  %struct.tbuffer.load = call i32 @llvm.amdgcn.struct.tbuffer.load.i32(<4 x i32> %s1, i32 0, i32 36, i32 0, i32 21, i32 0)
  call void @llvm.amdgcn.struct.tbuffer.store.v4f16(<4 x half> zeroinitializer, <4 x i32> %s1, i32 0, i32 32, i32 0, i32 52, i32 0)
  %struct.buffer.load = call float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32> <i32 596373568, i32 8402112, i32 2147483647, i32 268529580>, i32 0, i32 0, i32 0, i32 30)
  call void @llvm.amdgcn.raw.ptr.buffer.store.format.f32(float %struct.buffer.load, ptr addrspace(8) %s2, i32 0, i32 0, i32 0)
  store i32 %struct.tbuffer.load, ptr addrspace(1) %v0, align 4
  ret void
}

declare i32 @llvm.amdgcn.struct.tbuffer.load.i32(<4 x i32>, i32, i32, i32, i32, i32)
declare void @llvm.amdgcn.struct.tbuffer.store.v4f16(<4 x half>, <4 x i32>, i32, i32, i32, i32, i32)
declare float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.raw.ptr.buffer.store.format.f32(float, ptr addrspace(8), i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %s0 = 0
;   %s1 = 0xd02970b800
;   %v0 = 0x60000000+4*32

; The descriptor is loaded in exact mode. The wave then enters whole quad mode, where v_readfirstlane_b32 takes it
; from a helper lane.
; pass: si-wqm
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  call void @llvm.amdgcn.raw.buffer.store.format.v3f32(<3 x float> zeroinitializer, <4 x i32> <i32 331269568, i32 10320, i32 2147483647, i32 805556140>, i32 0, i32 0, i32 0)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  %load = load <8 x i32>, ptr addrspace(1) %s1, align 16
  %image.load = call float @llvm.amdgcn.image.load.mip.2darray.f32.i32(i32 1, i32 0, i32 0, i32 0, i32 %wqm, <8 x i32> %load, i32 0, i32 0)
  store float %image.load, ptr addrspace(1) %v0, align 4
  ret void
}

declare void @llvm.amdgcn.raw.buffer.store.format.v3f32(<3 x float>, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare float @llvm.amdgcn.image.load.mip.2darray.f32.i32(i32, i32, i32, i32, i32, <8 x i32>, i32, i32)

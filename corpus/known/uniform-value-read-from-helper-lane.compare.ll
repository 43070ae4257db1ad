; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-amd-amdpal -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0xc30143ca
;   %v0 = 0x902c200900+4*33, 0x902c200980

; A uniform compare runs in whole quad mode on an operand from exact mode, and its whole mask is tested.
; releases: bad 24; good none; other 22-23
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, float inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %is.fpclass = call i1 @llvm.is.fpclass.f32(float %s1, i32 960)
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 0, i32 238, i32 15, i32 15, i1 true)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %update.dpp)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %s1, <4 x i32> <i32 966669312, i32 1152, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  %struct.buffer.load = call float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32> <i32 824159104, i32 13152, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0, i32 8)
  call void @llvm.amdgcn.image.store.mip.1darray.f32.i32(float %struct.buffer.load, i32 6, i32 0, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %zext = zext i1 %is.fpclass to i32
  store i32 %zext, ptr addrspace(1) %v0, align 4
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %wqm, <4 x i32> <i32 966669312, i32 1152, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  ret void
}

declare i1 @llvm.is.fpclass.f32(float, i32)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.image.store.mip.1darray.f32.i32(float, i32, i32, i32, i32, <8 x i32>, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

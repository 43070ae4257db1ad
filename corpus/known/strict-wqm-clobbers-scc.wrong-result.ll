; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0

; The select then takes the wrong side.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s0, 0
  %wqm = call float @llvm.amdgcn.wqm.f32(float 0.0)
  call void @llvm.amdgcn.exp.f32(i32 6, i32 13, float 0.0, float 0.0, float %wqm, float 0.0, i1 false, i1 false)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> <i32 64267264, i32 1136, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> zeroinitializer, <4 x i32> <i32 64267264, i32 1136, i32 2147483647, i32 805400492>, i32 0, i32 5120, i32 0)
  call void @llvm.amdgcn.exp.i32(i32 22, i32 1, i32 0, i32 0, i32 0, i32 1, i1 true, i1 true)
  %zext = zext i1 %icmp to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %zext, <4 x i32> <i32 64267264, i32 1136, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  ret float 0.0
}

declare float @llvm.amdgcn.wqm.f32(float)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)

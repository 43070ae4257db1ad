; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %s0 = 0x50fffff700
;   %s1 = 0
;   %s2 = 0x10016fac7fffffff008035f007f08f80
;   %v0[0] = 0
;   %v0[1] = 0
;   %v0[2] = 0
;   %v0[3] = 0
;   %v1 = 0
;   %v2 = 0x6018cb4d40
;   %v3 = 0
;   %v4 = 0
;   %v5 = 0
;   %v6 = 0
;   %v7 = 0
;   %v8 = 0
;   %v9 = 0x8018879d80
;   %v10 = 0

; In a loop the result gets the very registers of the constant addend, which is then never set.
; releases: bad 24; good 22; unchecked 23
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, ptr addrspace(8) inreg %s2, <4 x i32> %v0, i32 %v1, ptr addrspace(1) %v2, i32 %v3, i32 %v4, i32 %v5, i32 %v6, i32 %v7, i32 %v8, ptr addrspace(1) %v9, i32 %v10) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %struct.buffer.load = call i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32> <i32 252658752, i32 2146447232, i32 2147483647, i32 272723884>, i32 %v10, i32 %v7, i32 0, i32 8)
  call void @llvm.amdgcn.struct.buffer.store.i32(i32 %struct.buffer.load, <4 x i32> <i32 133205888, i32 8402416, i32 2147483647, i32 268529580>, i32 %v10, i32 %v6, i32 0, i32 0)
  call void @llvm.amdgcn.struct.buffer.store.i32(i32 0, <4 x i32> <i32 133205888, i32 8402416, i32 2147483647, i32 268529580>, i32 %v10, i32 %v5, i32 0, i32 0)
  call void @llvm.amdgcn.struct.buffer.store.i32(i32 0, <4 x i32> <i32 133205888, i32 8402416, i32 2147483647, i32 268529580>, i32 %v10, i32 %v4, i32 0, i32 0)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i16(i16 0, ptr addrspace(8) %s2, i32 %v10, i32 %v3, i32 0, i32 2)
  %uitofp = uitofp <4 x i32> %v0 to <4 x half>
  call void @llvm.amdgcn.raw.buffer.store.format.v4f16(<4 x half> %uitofp, <4 x i32> <i32 966381760, i32 12976, i32 2147483647, i32 805564332>, i32 0, i32 0, i32 0)
  br label %bb1

bb1:
  %load = load <16 x i16>, ptr addrspace(1) %s0, align 16
  %load.1 = load <16 x i16>, ptr addrspace(1) %v2, align 16
  %and = and <16 x i16> %load.1, <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>
  %wmma.bf16.16x16x16.bf16 = call <16 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.v16i16.v16i16(<16 x i16> %load, <16 x i16> %and, <16 x i16> zeroinitializer, i1 false)
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store <16 x i16> %wmma.bf16.16x16x16.bf16, ptr addrspace(1) %v9, align 16
  switch i32 %v1, label %bb4 [
    i32 0, label %bb3
  ]

bb3:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> <i32 394070272, i32 1168, i32 2147483647, i32 805400492>, i32 %v8, i32 0, i32 0)
  br label %bb4

bb4:
  ret float 0.0
}

declare i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.struct.buffer.store.i32(i32, <4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.struct.ptr.buffer.store.i16(i16, ptr addrspace(8), i32, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.format.v4f16(<4 x half>, <4 x i32>, i32, i32, i32)
declare <16 x i16> @llvm.amdgcn.wmma.bf16.16x16x16.bf16.v16i16.v16i16(<16 x i16>, <16 x i16>, <16 x i16>, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

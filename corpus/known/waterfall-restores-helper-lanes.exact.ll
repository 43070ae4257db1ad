; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0xa2e
;   %s0 = 0
;   %s1 = 0x6ffac7fffffff00202ea0318136c0
;   %v0 = 0xd91f40fa, -7, 0xd91f40fa, -7, 0x2eeb54f1, 0xd9029a9e, 0x2eeb54f1, 0xd9029a9e, 0x1fa88e44, 0x66824060,
;     0x1fa88e44, 0x66824060, 0x99e981bf, 49, 0x99e981bf, 49, 0xb3777f0c, 0xaadbaeb4, 0xb3777f0c, 0xaadbaeb4,
;     0xb4eef3e3, 0xb92c9197, 0xb4eef3e3, 0xb92c9197, 0xe48118f, -2, 0xe48118f, -2, 0x21d90849, 0x59db54,
;     0x21d90849, 0x59db54, 0
;   %v1 = 0x26e0bf20, 32, 0x26e0bf20, 32, 49, 35, 49, 35, 0x1990f523, 0x997dc09f, 0x1990f523, 0x997dc09f,
;     0x66167e7d, 6, 0x66167e7d, 6, 0x8000, 0x5524515c, 0x8000, 0x5524515c, 0x2d74702e, 0x46d36e8c, 0x2d74702e,
;     0x46d36e8c, 53, 3, 53, 3, 0x9da6f7b7, 0, 0x9da6f7b7, 0, 3
;   %v2[0] = 0x1778b9c0
;   %v2[1] = 0x802aa0
;   %v2[2] = 0x7fffffff
;   %v2[3] = 0x27fac
;   %v3 = 0+1*33, 32

; The other way round: the exact mask is restored in whole quad mode.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(8) inreg %s1, i32 %v0, i32 %v1, <4 x i32> %v2, i32 %v3) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.struct.ptr.buffer.store.format.v3f32(<3 x float> zeroinitializer, ptr addrspace(8) %s1, i32 %v3, i32 0, i32 0, i32 0)
  %struct.buffer.load = call i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32> %v2, i32 %v3, i32 0, i32 16, i32 0)
  %ds.swizzle = call i32 @llvm.amdgcn.ds.swizzle(i32 %struct.buffer.load, i32 33006)
  %sub = sub i32 %ds.swizzle, %v1
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %sub)
  br label %bb1

bb1:
  %icmp = icmp ne i32 %v0, %wqm
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

declare void @llvm.amdgcn.struct.ptr.buffer.store.format.v3f32(<3 x float>, ptr addrspace(8), i32, i32, i32, i32)
declare i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32>, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

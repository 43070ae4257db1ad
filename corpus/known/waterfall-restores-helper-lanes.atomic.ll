; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x10194c8440
;   %s1 = 0x8030016fac7fffffff00000090081875c0
;   %v0 = 0
;   %v1 = 0x60000000

; The helper lanes then run an atomic.
; releases: bad 24; good none; other 22-23
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, ptr addrspace(7) inreg %s1, i32 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.struct.tbuffer.store.v4i16(<4 x i16> zeroinitializer, <4 x i32> <i32 1055489152, i32 8401232, i32 2147483647, i32 268529580>, i32 0, i32 0, i32 0, i32 56, i32 4)
  %add = add i32 %v0, 1
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %add)
  %load = load <8 x i32>, ptr addrspace(1) %s0, align 16
  store <8 x i32> %load, ptr addrspace(1) %v1, align 32
  %image.load = call i32 @llvm.amdgcn.image.load.1d.i32.i32(i32 8, i32 %wqm, <8 x i32> %load, i32 0, i32 0)
  %atomicrmw = atomicrmw umax ptr addrspace(7) %s1, i32 %image.load syncscope("agent") seq_cst
  %image.atomic.cmpswap = call i32 @llvm.amdgcn.image.atomic.cmpswap.2darray.i32.i16(i32 0, i32 0, i16 0, i16 0, i16 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  ret void
}

declare void @llvm.amdgcn.struct.tbuffer.store.v4i16(<4 x i16>, <4 x i32>, i32, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare i32 @llvm.amdgcn.image.load.1d.i32.i32(i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.image.atomic.cmpswap.2darray.i32.i16(i32, i32, i16, i16, i16, <8 x i32>, i32, i32)

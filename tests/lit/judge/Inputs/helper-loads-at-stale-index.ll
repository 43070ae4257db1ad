; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x14fac7fffffff00402e90193be1c0
;   %v0 = 0x7001a82000e0
;   global[0x6e00a82000e0] = 0x6ed8400, 0x402b10, 0x7fffffff, 0x27fac

define amdgpu_ps float @main(ptr addrspace(8) inreg %s0, ptr addrspace(4) %v0) "InitialPSInputAddr"="65535" {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  call void @llvm.amdgcn.struct.ptr.buffer.store.format.f32(float 0.0, ptr addrspace(8) %s0, i32 %mbcnt.lo, i32 0, i32 0, i32 0)
  %load = load <4 x i32>, ptr addrspace(4) %v0, align 16
  %struct.buffer.atomic.or = call i32 @llvm.amdgcn.struct.buffer.atomic.or.i32(i32 0, <4 x i32> %load, i32 %mbcnt.lo, i32 0, i32 0, i32 0)
  %struct.buffer.load = call i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32> <i32 855259136, i32 -1074776832, i32 2147483647, i32 4358060>, i32 %mbcnt.lo, i32 0, i32 0, i32 8)
  call void @llvm.amdgcn.struct.buffer.store.i32(i32 %struct.buffer.load, <4 x i32> <i32 855259136, i32 -1074776832, i32 2147483647, i32 4358060>, i32 %mbcnt.lo, i32 0, i32 0, i32 8)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  %bitcast = bitcast i32 %wqm to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.struct.ptr.buffer.store.format.f32(float, ptr addrspace(8), i32, i32, i32, i32)
declare i32 @llvm.amdgcn.struct.buffer.atomic.or.i32(i32, <4 x i32>, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.struct.buffer.store.i32(i32, <4 x i32>, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

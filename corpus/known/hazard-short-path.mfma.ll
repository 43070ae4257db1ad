; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2 %s -o -

; The way round a loop of one block hides the way into it, from a VALU to an MFMA.
; releases: bad 22-24; good none
; shows: valu-vgpr-mfma

define void @main(ptr addrspace(8) %v0, ptr addrspace(1) %v1) {
entry:
  %struct.ptr.buffer.atomic.umin = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.umin.i32(i32 0, ptr addrspace(8) %v0, i32 0, i32 0, i32 0, i32 0)
  br label %bb2

bb1:
  ret void

bb2:
  %phi = phi <4 x double> [ zeroinitializer, %entry ], [ %mfma.f64.16x16x4f64, %bb2 ]
  store <4 x double> %phi, ptr addrspace(1) %v1, align 32
  %mfma.f64.16x16x4f64 = call <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double 0.0, double 0.0, <4 x double> %phi, i32 0, i32 0, i32 7)
  %icmp = icmp ne i32 1, 0
  br i1 %icmp, label %bb2, label %bb1
}

declare i32 @llvm.amdgcn.struct.ptr.buffer.atomic.umin.i32(i32, ptr addrspace(8), i32, i32, i32, i32)
declare <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double, double, <4 x double>, i32, i32, i32)

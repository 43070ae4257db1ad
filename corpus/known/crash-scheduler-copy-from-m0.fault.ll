; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 -global-isel %s -o -

; The fault, in LiveIntervals::handleMove.
; releases: bad 22-23; good 24
; shows: signal

define amdgpu_vs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, ptr addrspace(1) inreg %s3, <2 x double> inreg %s4, ptr addrspace(1) %v0, ptr addrspace(1) %v1, i32 %v2) "amdgpu-num-sgpr"="56" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %load = load <8 x i32>, ptr addrspace(1) %s1, align 4
  %address = getelementptr i32, ptr addrspace(1) %s1, i32 10
  %load.1 = load <8 x i32>, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s1, i32 24
  %load.2 = load <8 x i32>, ptr addrspace(1) %address.1, align 4
  %asm = call i32 asm "s_mov_b32 m0, 176", "={m0}"()
  %address.2 = getelementptr i32, ptr addrspace(1) %v0, i32 1
  store i32 %asm, ptr addrspace(1) %address.2, align 4
  store i32 0, ptr addrspace(1) %v0, align 4
  %atomicrmw = atomicrmw max ptr addrspace(1) %s3, i32 %v2 syncscope("agent") monotonic
  call void @llvm.amdgcn.exp.i32(i32 36, i32 4, i32 undef, i32 undef, i32 %s2, i32 undef, i1 false, i1 false)
  %fma = call <2 x double> @llvm.fma.v2f64(<2 x double> %s4, <2 x double> <double 0xC0686F6FF1997126, double 0xC0EFFFFFFFFFFFFF>, <2 x double> %s4)
  store <2 x double> %fma, ptr addrspace(1) %v0, align 16
  store <2 x i32> zeroinitializer, ptr addrspace(1) %v0, align 8
  store <8 x i32> %load, ptr addrspace(1) %v0, align 16
  store <8 x i32> %load.1, ptr addrspace(1) %v1, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v0, align 16
  store <4 x i32> <i32 1, i32 1, i32 1, i32 1>, ptr addrspace(1) %v0, align 16
  store <8 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  ret void
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare <2 x double> @llvm.fma.v2f64(<2 x double>, <2 x double>, <2 x double>)

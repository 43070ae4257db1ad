; Kernels, plain functions, and operations that generated shaders lack, run against the interpreter.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend native -mcpu=verde
; RUN: wavefuzz check %s --backend native -mcpu=gfx700 -mtriple=amdgcn-amd-amdhsa
; RUN: wavefuzz check %s --backend native -mcpu=tonga -mtriple=amdgcn-amd-amdpal
; RUN: wavefuzz check %s --backend native -mcpu=gfx900
; RUN: wavefuzz check %s --backend native -mcpu=gfx1010 -mtriple=amdgcn-amd-amdhsa
; RUN: wavefuzz check %s --backend native -mcpu=gfx1030 -mattr=+wavefrontsize64
; RUN: %native verde | FileCheck %s
; RUN: %native gfx700 -mtriple=amdgcn-amd-amdhsa | FileCheck %s
; RUN: %native tonga -mtriple=amdgcn-amd-amdpal | FileCheck %s
; RUN: %native gfx900 -mtriple=amdgcn-mesa-mesa3d | FileCheck %s
; RUN: %native gfx1010 -mtriple=amdgcn-amd-amdhsa | FileCheck %s

@slots = addrspace(3) global [64 x i32] undef

; CHECK-LABEL: {{^}}kernel_that_spills:
; CHECK-DAG: v_writelane_b32
; CHECK-DAG: buffer_store_dword v{{[0-9]+}}, off, s[{{[0-9:]+}}], 0
; CHECK: ScratchSize: {{[1-9]}}
define amdgpu_kernel void @kernel_that_spills(ptr addrspace(1) %out, i8 %unused, <4 x i32> %a, <4 x i32> %b, i64 %c) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %field = getelementptr { i64, <4 x i32> }, ptr addrspace(1) %out, i32 %lane, i32 1
  %old = load <4 x i32>, ptr addrspace(1) %field
  %sum = add <4 x i32> %old, %a
  %product = mul <4 x i32> %sum, %b
  %mixed = shufflevector <4 x i32> %product, <4 x i32> %old, <4 x i32> <i32 7, i32 0, i32 5, i32 2>
  store <4 x i32> %mixed, ptr addrspace(1) %field
  %first = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %lane, i32 0
  store i64 %c, ptr addrspace(1) %first
  ret void
}

; The VGPR that holds spilled SGPRs is saved in all lanes.
; CHECK-LABEL: {{^}}function_that_spills:
; CHECK:      s_or_saveexec_b{{32|64}} {{.*}}, -1
; CHECK-NEXT: buffer_store_dword [[HOLDER:v[0-9]+]], off, s[0:3], s32
; CHECK:      v_writelane_b32 [[HOLDER]]
; CHECK:      buffer_load_dword [[HOLDER]], off, s[0:3], s32
; CHECK:      s_setpc_b64 s[30:31]
define i32 @function_that_spills(i32 %x, i32 %y, i32 %z) #1 {
  %a = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %b = call i32 @llvm.amdgcn.readfirstlane(i32 %y)
  %c = call i32 @llvm.amdgcn.readfirstlane(i32 %z)
  %d = mul i32 %a, %b
  %e = mul i32 %b, %c
  %f = xor i32 %d, %a
  %g = sub i32 %e, %b
  %h = add i32 %f, %c
  %i = mul i32 %g, %h
  %result = add i32 %i, %x
  ret i32 %result
}

define i32 @compare_bits(i1 %a, i1 %b) {
  %ugt = icmp ugt i1 %a, %b
  %ule = icmp ule i1 %a, %b
  %sge = icmp sge i1 %a, %b
  %slt = icmp slt i1 %a, %b
  %r1 = select i1 %ugt, i32 1, i32 0
  %r2 = select i1 %ule, i32 2, i32 0
  %r3 = select i1 %sge, i32 4, i32 0
  %r4 = select i1 %slt, i32 8, i32 0
  %r12 = or i32 %r1, %r2
  %r34 = or i32 %r3, %r4
  %result = or i32 %r12, %r34
  ret i32 %result
}

define <4 x float> @by_index(<4 x float> %v, i32 %i, i32 %j, float %divisor) {
  %from = and i32 %i, 3
  %to = and i32 %j, 3
  %element = extractelement <4 x float> %v, i32 %from
  %quotient = fdiv float %element, %divisor
  %result = insertelement <4 x float> %v, float %quotient, i32 %to
  ret <4 x float> %result
}

define amdgpu_kernel void @atomics(ptr addrspace(1) %out, i32 %x) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr [64 x i32], ptr addrspace(3) @slots, i32 0, i32 %lane
  store i32 %x, ptr addrspace(3) %slot
  %old = atomicrmw sub ptr addrspace(3) %slot, i32 %lane monotonic
  fence syncscope("workgroup") acq_rel
  %new = load volatile i32, ptr addrspace(3) %slot
  %both = xor i32 %old, %new
  %before = atomicrmw umax ptr addrspace(1) %out, i32 %both seq_cst
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.readfirstlane(i32)

attributes #0 = { "amdgpu-num-sgpr"="16" "amdgpu-num-vgpr"="8" }
attributes #1 = { "amdgpu-num-sgpr"="10" }

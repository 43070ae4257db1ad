; The interpreter and the emulator agree on conversions, dot products and matrices, on inputs that are chosen for
; them. Wrong selects, signs and operands show.
; REQUIRES: llvm-24
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx942
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx950
; RUN: llc-24 -mtriple=amdgpu9.50-- %s -o %t.s
; RUN: sed '/v_cvt_pk_fp8_f32/s/ op_sel:.*//' %t.s > %t.word.s
; RUN: %exits 1 wavefuzz check %s --asm %t.word.s -mcpu=gfx950 --no-known | grep 'in @narrow'
; RUN: sed 's/v_dot4_i32_i8/v_dot4_u32_u8/' %t.s > %t.sign.s
; RUN: %exits 1 wavefuzz check %s --asm %t.sign.s -mcpu=gfx950 --no-known | grep 'in @dot'
; RUN: sed '/v_smfmac/s/fp8_bf8/bf8_fp8/' %t.s > %t.format.s
; RUN: %exits 1 wavefuzz check %s --asm %t.format.s -mcpu=gfx950 --no-known | grep 'in @sparse'

define amdgpu_cs void @narrow(ptr addrspace(1) %out, float %a, float %b, i32 %packed) {
  %c = call float @llvm.amdgcn.cvt.f32.bf8(i32 %packed, i32 2)
  %low = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %a, float %b, i32 poison, i1 false)
  %all = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %c, float %a, i32 %low, i1 true)
  store i32 %all, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @dot(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %sum = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 true)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

; Every operand comes from memory, in a type that does not say what it holds.
define amdgpu_cs void @sparse(ptr addrspace(1) %out, ptr addrspace(1) %left, ptr addrspace(1) %right,
                              ptr addrspace(1) %indices) {
  %a = load <2 x i32>, ptr addrspace(1) %left
  %b = load <4 x i32>, ptr addrspace(1) %right
  %index = load i32, ptr addrspace(1) %indices
  %d = call <4 x float> @llvm.amdgcn.smfmac.f32.16x16x64.fp8.bf8(<2 x i32> %a, <4 x i32> %b,
                                                                 <4 x float> zeroinitializer, i32 %index, i32 0, i32 1)
  store <4 x float> %d, ptr addrspace(1) %out
  ret void
}

; The exponent is folded to the inline constant 2.0, which is read as a half. In other 16-bit integer operands its
; bits are unpublished.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1100
; RUN: wavefuzz compile %s --backend llvm-22 -mcpu=gfx1100 | sed 's/v_ldexp_f16_e64/v_mul_lo_u16/' > %t.s
; RUN: %exits 3 wavefuzz check %s --asm %t.s -mcpu=gfx1100 | FileCheck %s
; CHECK: an inline float as a 16-bit integer

define amdgpu_cs void @main(half inreg %x, ptr addrspace(1) %out) {
  %scaled = call half @llvm.ldexp.f16.i32(half %x, i32 16384)
  store half %scaled, ptr addrspace(1) %out
  ret void
}

declare half @llvm.ldexp.f16.i32(half, i32)

; Each switch of mode is needed: without the first the helper lanes have no coordinates, and without the second they export.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1100
; RUN: llc-22 -mtriple=amdgcn-- -mcpu=gfx1100 %s -o %t.s
; RUN: grep -v 's_wqm_b32 exec_lo, exec_lo' %t.s > %t.exact.s
; RUN: %exits 1 wavefuzz check %s --asm %t.exact.s --no-known -mcpu=gfx1100 | FileCheck %s --check-prefix=EXACT
; RUN: grep -v 's_and_b32 exec_lo, exec_lo' %t.s > %t.quads.s
; RUN: %exits 1 wavefuzz check %s --asm %t.quads.s --no-known -mcpu=gfx1100 | FileCheck %s --check-prefix=QUADS
; EXACT: miscompile [exports]: lane {{[0-9]+}} exports a wrong value
; QUADS: miscompile [exports]: lane {{[0-9]+}} wrongly exports

define amdgpu_ps void @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v) {
  %scaled = fmul float %u, 3.0
  %texel = call float @llvm.amdgcn.image.sample.2d.f32.f32(i32 2, float %scaled, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %texel, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}

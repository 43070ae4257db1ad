; Arguments and results of each kind, in a pixel shader that leaves inputs unused and keeps an array in scratch.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx600 -O0
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx700 -O2 -global-isel
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803 -O2
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900 -O2 -mtriple=amdgcn-mesa-mesa3d
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900 -O2 -mattr=+enable-flat-scratch
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1030 -O0 -mtriple=amdgcn--amdpal
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1200 -O2

%result = type { half, i64, <2 x half>, float, double, float }

define amdgpu_ps %result @main(float %unused, i16 inreg %narrow, <2 x float> %also_unused, i64 inreg %wide,
                               half %h, <2 x half> %pair, <3 x i16> %shorts, <2 x i8> %bytes,
                               double inreg %d, { i32, i64 } %fields) {
  %array = alloca [4 x i32], addrspace(5)
  store volatile <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr addrspace(5) %array, align 4
  %byte = extractelement <2 x i8> %bytes, i32 1
  %index = and i8 %byte, 3
  %slot = getelementptr i32, ptr addrspace(5) %array, i8 %index
  %loaded = load volatile i32, ptr addrspace(5) %slot
  %short = extractelement <3 x i16> %shorts, i32 2
  %extended = zext i16 %short to i32
  %sum = add i32 %loaded, %extended
  %sum.f = uitofp i32 %sum to float
  %field = extractvalue { i32, i64 } %fields, 1
  %field.f = sitofp i64 %field to float
  %narrow.wide = sext i16 %narrow to i64
  %uniform = add i64 %wide, %narrow.wide
  %doubled = fadd half %h, %h
  %products = fmul <2 x half> %pair, %pair
  %r0 = insertvalue %result poison, half %doubled, 0
  %r1 = insertvalue %result %r0, i64 %uniform, 1
  %r2 = insertvalue %result %r1, <2 x half> %products, 2
  %r3 = insertvalue %result %r2, float %sum.f, 3
  %r4 = insertvalue %result %r3, double %d, 4
  %r5 = insertvalue %result %r4, float %field.f, 5
  ret %result %r5
}

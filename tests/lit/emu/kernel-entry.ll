; A kernel's arguments, constant data, an LDS variable and a call that needs a stack.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx700 -O2 -mtriple=amdgcn-amd-amdhsa
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803 -O0 -mtriple=amdgcn-amd-amdhsa
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx942 -O2 -mtriple=amdgcn-amd-amdhsa
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1200 -O2 -mtriple=amdgcn-amd-amdhsa
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900 -O2 -mtriple=amdgcn--
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1030 -O2 -mtriple=amdgcn--amdpal

@table = internal addrspace(4) constant [4 x i32] [i32 3, i32 5, i32 7, i32 11]
@shared = internal addrspace(3) global [64 x i32] undef

define amdgpu_kernel void @main(i8 %byte, ptr addrspace(1) %out, <3 x i16> %shorts, { i16, i64 } %fields) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %index = and i32 %lane, 3
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %prime = load i32, ptr addrspace(4) %entry
  %own = getelementptr i32, ptr addrspace(3) @shared, i32 %lane
  store volatile i32 %prime, ptr addrspace(3) %own
  %again = load volatile i32, ptr addrspace(3) %own
  %short = extractelement <3 x i16> %shorts, i32 2
  %field = extractvalue { i16, i64 } %fields, 1
  %sum = call i64 @add_all(i8 %byte, i16 %short, i32 %again, i64 %field)
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %sum, ptr addrspace(1) %slot
  ret void
}

define internal i64 @add_all(i8 %a, i16 %b, i32 %c, i64 %d) noinline {
  %local = alloca i64, addrspace(5)
  store volatile i64 %d, ptr addrspace(5) %local
  %d.again = load volatile i64, ptr addrspace(5) %local
  %a.wide = zext i8 %a to i64
  %b.wide = sext i16 %b to i64
  %c.wide = zext i32 %c to i64
  %ab = add i64 %a.wide, %b.wide
  %cd = add i64 %c.wide, %d.again
  %all = add i64 %ab, %cd
  ret i64 %all
}

declare i32 @llvm.amdgcn.workitem.id.x()

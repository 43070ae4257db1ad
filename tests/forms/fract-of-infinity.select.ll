; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O2 -o -
; entry: @main
; input: exec=0x20000000000 memory=0x0
;   %s0 = 0
;   %s1 = 0xfc00
;   %v0 = 0x60000290

; The same, where a select deals with a NaN.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, half inreg %s1, ptr addrspace(1) %v0) {
entry:
  %fcmp = fcmp uno half %s1, %s1
  %floor = call half @llvm.floor.f16(half %s1)
  %fsub = fsub half %s1, %floor
  %minnum = call half @llvm.minnum.f16(half %fsub, half 0xH3BFF)
  %select = select i1 %fcmp, half %s1, half %minnum
  store half %select, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.floor.f16(half)
declare half @llvm.minnum.f16(half, half)

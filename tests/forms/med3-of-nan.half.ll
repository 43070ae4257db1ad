; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x40000 memory=0x0
;   %v0 = 0x7ed3
;   %v1 = 0x6006e0e388

; On half.
; releases: bad 22-24; good none
; shows: miscompile

define void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %minnum = call half @llvm.minnum.f16(half %v0, half 0xH4920)
  %maxnum = call half @llvm.maxnum.f16(half 0xH4920, half %v0)
  %minnum.1 = call half @llvm.minnum.f16(half %maxnum, half 0xH0000)
  %maxnum.1 = call half @llvm.maxnum.f16(half %minnum, half %minnum.1)
  store half %maxnum.1, ptr addrspace(1) %v1, align 2
  ret void
}

declare half @llvm.minnum.f16(half, half)
declare half @llvm.maxnum.f16(half, half)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdhsa -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %s0 = -1
;   %s1 = 0x2017b0aa80

; The bits of a b2i16 are read as a half, which is then 0 or a denormal. NIR takes it to be whole, and drops
; the floor.
; pass: NIR
; releases: Mesa bad 26
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1) {
entry:
  %udiv = udiv i32 %s0, -1477350804
  %trunc = trunc i32 %udiv to i16
  %bitcast = bitcast i16 %trunc to half
  %floor = call half @llvm.floor.f16(half %bitcast)
  store half %floor, ptr addrspace(1) %s1, align 2
  ret void
}

declare half @llvm.floor.f16(half)

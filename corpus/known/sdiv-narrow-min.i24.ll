; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x40125bbf80
;   %s1 = 0xff8000

; On i24.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %trunc = trunc i32 %s1 to i24
  %ashr = ashr i24 %trunc, 22
  %sdiv = sdiv i24 -2, %ashr
  store i24 %sdiv, ptr addrspace(1) %s0, align 4
  ret void
}

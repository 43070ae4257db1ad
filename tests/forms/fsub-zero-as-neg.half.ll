; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x40 memory=0x0
;   %v0 = 0x0
;   %v1 = 0x7035af5158

; On half.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_vs void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %fsub = fsub half 0xH0000, %v0
  %fmul = fmul half %fsub, 0xH0000
  store half %fmul, ptr addrspace(1) %v1, align 2
  ret void
}

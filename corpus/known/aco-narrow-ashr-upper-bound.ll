; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdpal -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = -2952
;   %v1 = 0x60000000

; NIR takes the upper bound of a signed shift of 8 or 16 bits from that of an unsigned one, and so believes
; that the top bits are clear. Here the mask is dropped.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i16 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %ashr = ashr i16 %v0, 1
  %and = and i16 %ashr, 32767
  store i16 %and, ptr addrspace(1) %v1, align 2
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O3 %s -o -
; entry: @main
; input: exec=0x20 memory=0x0
;   %v0[0] = 0xd263
;   %v0[1] = 0x5e41

; On <2 x i16>.
; releases: bad 22; good 23-24
; shows: miscompile

define float @main(<2 x i16> %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %ashr = ashr <2 x i16> %v0, <i16 8, i16 8>
  %bitcast = bitcast <2 x i16> %ashr to float
  ret float %bitcast
}

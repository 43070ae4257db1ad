; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %s0[0] = -1
;   %s0[1] = 0xcdd2

; NIR takes the upper bound of a signed shift of 8 or 16 bits from that of an unsigned one, and so believes
; that the top bits are clear. Here a division by a constant loses the step that rounds a negative quotient.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(<2 x i16> inreg %s0) denormal_fpenv(float: preservesign) {
entry:
  %sdiv = sdiv <2 x i16> %s0, <i16 127, i16 127>
  %bitcast = bitcast <2 x i16> %sdiv to float
  ret float %bitcast
}

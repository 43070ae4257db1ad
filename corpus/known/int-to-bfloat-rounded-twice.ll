; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0x6d888bb2
;   %s0[1] = 0xbe800001

; An i32 is rounded to a float and then to a bfloat. The first rounding can make a tie of what was just above one.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(<2 x i32> inreg %s0) {
entry:
  %uitofp = uitofp <2 x i32> %s0 to <2 x bfloat>
  %bitcast = bitcast <2 x bfloat> %uitofp to float
  ret float %bitcast
}

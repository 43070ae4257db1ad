; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0[0] = 0x0
;   %v0[1] = 0x0

; A pair of a half and the constant -0 is built with v_and_b32, which clears that element. Likely the patterns
; for a zero element match both zeros.
; pass: amdgpu-isel
; releases: bad 16-24; good 8-15
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(<2 x half> %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %shufflevector = shufflevector <2 x half> %v0, <2 x half> <half 0xH3400, half 0xH8000>, <2 x i32> <i32 3, i32 1>
  %bitcast = bitcast <2 x half> %shufflevector to float
  ret float %bitcast
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0[0] = 0x0
;   %v0[1] = 0x0

define amdgpu_ps float @main(<2 x half> %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %shufflevector = shufflevector <2 x half> %v0, <2 x half> <half 0xH3400, half 0xH8000>, <2 x i32> <i32 3, i32 1>
  %bitcast = bitcast <2 x half> %shufflevector to float
  ret float %bitcast
}

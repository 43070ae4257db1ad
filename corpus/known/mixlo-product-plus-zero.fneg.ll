; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -mattr=+wavefrontsize64 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1000000000000000 memory=0x0
;   %s0 = 0
;   %s1[0] = 0.0
;   %s1[1] = 0.0

; With a negation folded into the product.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, <2 x float> inreg %s1) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fmul = fmul <2 x float> %s1, %s1
  %fptrunc = fptrunc <2 x float> %fmul to <2 x half>
  %fneg = fneg <2 x half> %fptrunc
  %bitcast = bitcast <2 x half> %fneg to float
  ret float %bitcast
}

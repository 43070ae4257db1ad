; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x8000000000 memory=0x0
;   %v0[0] = 0xde7599c4
;   %v0[1] = 0xe82fffff

; The same for sitofp.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs float @main(<2 x i32> %v0) {
entry:
  %sitofp = sitofp <2 x i32> %v0 to <2 x bfloat>
  %bitcast = bitcast <2 x bfloat> %sitofp to float
  ret float %bitcast
}

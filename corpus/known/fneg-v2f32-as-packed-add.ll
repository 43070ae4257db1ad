; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0[0] = 0xefe9fe37
;   %v0[1] = 0x7f800001
;   %v1 = 0x60000018

; fneg of <2 x float> becomes v_pk_add_f32 of the negated value and -0. fneg may change only the sign bit, but
; the addition quiets a signalling NaN.
; pass: amdgpu-isel
; releases: bad 20-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(<2 x float> %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fneg = fneg <2 x float> %v0
  store <2 x float> %fneg, ptr addrspace(1) %v1, align 8
  ret void
}

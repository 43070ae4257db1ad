; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x0

; The second operand of the addition is fneg(splat(fneg x)), which is splat(x). It is selected as x with
; neg_lo set and neg_hi clear: likely the two negations are combined wrongly for the low half when source
; modifiers are matched through the G_BUILD_VECTOR.
; pass: instruction-select
; releases: bad 21-22, 24; good 18-20; unchecked 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, half inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fneg = fneg half %s1
  %insertelement = insertelement <2 x half> zeroinitializer, half %fneg, i32 0
  %insertelement.1 = insertelement <2 x half> %insertelement, half %fneg, i32 1
  %fsub = fsub <2 x half> %insertelement, %insertelement.1
  %bitcast = bitcast <2 x half> %fsub to float
  ret float %bitcast
}

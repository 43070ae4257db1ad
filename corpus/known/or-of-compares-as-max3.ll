; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %a = 2.0
;   %b = 0.0
;   %c = 0x7f800001
;   %limit = 1.0

; `a > t || b > t || c > t` becomes `maxnum(maxnum(a, b), c) > t`, and then one v_max3_f32, whose operands are not quieted
; first as those of v_max_f32 are. In IEEE mode a signalling NaN in the last one makes the maximum a NaN, and the compare false.
; Several of darktable's kernels have this.
; pass: amdgpu-isel
; releases: bad 20-24; good 16
; found by: wavefuzz
; shows: miscompile

define i32 @main(float %a, float %b, float %c, float %limit) {
  %x = fcmp ogt float %a, %limit
  %y = fcmp ogt float %b, %limit
  %z = fcmp ogt float %c, %limit
  %xy = or i1 %x, %y
  %any = or i1 %xy, %z
  %r = zext i1 %any to i32
  ret i32 %r
}

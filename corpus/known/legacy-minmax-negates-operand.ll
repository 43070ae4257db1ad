; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = -14.25

; The select gives x or C, but v_max_legacy_f32 gives -x or C. Likely the combine for a select of -x and C, on
; a compare of x with -C, does not check that x is negated.
; pass: amdgpu-isel
; releases: bad 17-24; good 8-16
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" {
entry:
  %fneg = fneg float %v0
  %fcmp = fcmp olt float %fneg, 0x3FC7CD98E0000000
  %select = select i1 %fcmp, float 0x3FC7CD98E0000000, float %v0
  ret float %select
}

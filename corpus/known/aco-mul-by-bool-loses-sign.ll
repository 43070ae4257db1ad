; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-amd-amdpal -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %v0 = 54, 255, 173, 21, 79, 0, 254, 11, 0*3, 35, 254, 3, 26, 178, 3, 255, 0, 16, 254, 37, 254, 35,
;     0, 254, 3, 255, 200, 173, 37, 34, 173, 16, 0, 254, 37, 21, 34, 54*2, 178, 0, 34, 254, 126, 36, 0,
;     26, 255, 200, 254, 255, 200, 126*2, 255, 0, 36, 37, 79, 254, 36, 0
;   %v1 = 0

; A product with a boolean as a float becomes a select, though NIR marks it as keeping signed zeros. A
; negative factor times 0 then gives +0.
; pass: ACO
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 %v0, i32 %v1) {
entry:
  %trunc = trunc i32 %v0 to i8
  %icmp = icmp ne i32 %v1, 0
  %uitofp = uitofp i1 %icmp to float
  %sitofp = sitofp i8 %trunc to float
  %fmul = fmul float %sitofp, %uitofp
  ret float %fmul
}

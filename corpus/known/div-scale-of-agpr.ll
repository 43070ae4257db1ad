; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-amd-amdpal -mcpu=gfx950 -O0 %s -o -

; At -O0 a divisor in an AGPR is copied twice, so the sources of v_div_scale_f32 that must be one register are two.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: Illegal instruction detected: v_div_scale_{f32|f64} require src0 = src1 or src2
; found by: wavefuzz
; shows: compiler-error

define amdgpu_gs float @main() {
entry:
  %asm = call float asm "", "=a,0"(float 0.0)
  %fdiv = fdiv float 0.0, %asm
  ret float %fdiv
}

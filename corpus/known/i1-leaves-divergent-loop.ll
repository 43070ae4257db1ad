; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The final v_cndmask_b32 uses the mask s[0:1] from the last trip. v_cmp_ne_u32 and s_xor_b64 have overwritten
; the bits of lanes that left earlier.
; releases: bad 5-6; good 7-24
; shows: miscompile

define amdgpu_ps float @main(i32 %n, i32 %k) {
entry:
  br label %l
l:
  %i = phi i32 [0, %entry], [%j, %l]
  %b = phi i1 [false, %entry], [%nb, %l]
  %nb = xor i1 %b, true
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %x
x:
  %f = select i1 %nb, float 1.0, float 2.0
  ret float %f
}

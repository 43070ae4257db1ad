; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-- -mcpu=gfx906 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; The long branch to the end of the shader builds its address in s[0:1], though s0 already holds a returned value.
; pass: branch-relaxation
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs { i32, float } @main() {
entry:
  br label %bb2

bb1:
  ret { i32, float } zeroinitializer

bb2:
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  br label %bb1
}

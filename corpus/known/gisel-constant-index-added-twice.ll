; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %v0 = 0x60000000

; The index is folded to 3 only after legalization. It then goes both to M0 and into the base register, so
; s_movrels_b32 s0, s3 reads s6.
; pass: instruction-select
; releases: bad 18-22, 24; good 12-17; unchecked 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %shl = shl i32 %s1, 8
  %bitcast = bitcast i32 %shl to <4 x i8>
  %extractelement = extractelement <4 x i8> %bitcast, i32 0
  %zext = zext i8 %extractelement to i32
  %or = or i32 %zext, -8
  %add = add i32 %or, 15
  %extractelement.1 = extractelement <16 x i16> <i16 19, i16 0, i16 -7683, i16 14464, i16 -5024, i16 21760, i16 21, i16 0, i16 -4611, i16 21607, i16 -32768, i16 -1, i16 21244, i16 -30062, i16 -11710, i16 -3681>, i32 %add
  store i16 %extractelement.1, ptr addrspace(1) %v0, align 2
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0

; On gfx8 usub.sat is v_sub_u32_e64 with clamp. To fold a literal, it is shrunk to v_subrev_u32_e32, which has
; no clamp.
; pass: si-fold-operands
; releases: bad 12-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %umax = call i32 @llvm.umax.i32(i32 %v0, i32 206816)
  %sub = sub i32 %umax, 206816
  %bitcast = bitcast i32 %sub to float
  ret float %bitcast
}

declare i32 @llvm.umax.i32(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0

; LLVM 22 gfx8: usub.sat is v_sub_u32_e64 ... clamp; folding the literal shrinks it to 'v_subrev_u32_e32 v0,
; vcc, 0x327e0, v0', which has no clamp.
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %umax = call i32 @llvm.umax.i32(i32 %v0, i32 206816)
  %sub = sub i32 %umax, 206816
  %bitcast = bitcast i32 %sub to float
  ret float %bitcast
}

declare i32 @llvm.umax.i32(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xffffff

; v_ashr_pk_u8_i32 has a 16-bit result, and is used with no mask. The emulator keeps the high half of its
; destination, as for the other instructions with op_sel on gfx9; that the chip does so is not confirmed.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 %v0) {
entry:
  %ashr = ashr i32 %v0, 1
  %smax = call i32 @llvm.smax.i32(i32 %ashr, i32 0)
  %smin = call i32 @llvm.smin.i32(i32 %smax, i32 255)
  %shl = shl i32 %smin, 8
  %add = add i32 %shl, %smin
  %bitcast = bitcast i32 %add to float
  ret float %bitcast
}

declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.smin.i32(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; wave.reduce.add of the constant 3 is folded to its operand, leaving only v_mov_b32 v0, 3. Release 21
; multiplies 3 by the population count of EXEC.
; releases: bad 22; good 21, 23-24
; upstream: https://github.com/llvm/llvm-project/pull/193142
; shows: miscompile

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)

define amdgpu_ps float @main(i32 %v) {
  %b = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 3, i32 0)
  %f = bitcast i32 %b to float
  ret float %f
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O1 %s -o -

; When the absolute difference of uniform values moves to the VALU, its V_SUB_U32_e32 keeps an SGPR as the
; second source. The code that comes out is right.
; pass: si-fix-sgpr-copies
; releases: bad 24; good 22-23
; says: Illegal virtual register for instruction: V_SUB_U32 [Instruction Selection]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs float @main(i32 inreg %s0, i32 inreg %s1) {
entry:
  %and = and i32 %s1, 255
  %and.1 = and i32 %s0, 65280
  %add = add i32 %and.1, %and
  %sub = sub i32 %add, %s0
  %abs = call i32 @llvm.abs.i32(i32 %sub, i1 false)
  %bitcast = bitcast i32 %abs to float
  ret float %bitcast
}

declare i32 @llvm.abs.i32(i32, i1)

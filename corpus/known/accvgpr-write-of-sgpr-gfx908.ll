; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-- -mcpu=gfx908 -O1 %s -o -

; A phi of constants is folded into v_accvgpr_write_b32 as an SGPR, which gfx908 does not take.
; pass: si-fold-operands
; releases: bad 22-24; good none
; says: Invalid register class: v_accvgpr_write with an SGPR is not supported on this GPU: V_ACCVGPR_WRITE_B32 [SI Fold Operands]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_hs void @main() {
entry:
  %icmp = icmp ne i32 0, 0
  br i1 %icmp, label %bb2, label %bb1

bb1:
  br label %bb2

bb2:
  %phi = phi i32 [ -2147483648, %entry ], [ 0, %bb1 ]
  %asm = call i32 asm sideeffect "", "=a,0"(i32 %phi)
  ret void
}

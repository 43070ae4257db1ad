; Each half of a pair is judged by its own operands, also on a chip that has no pairs.
; RUN: %exits 1 wavefuzz verify %s -mcpu=gfx900 | FileCheck %s
; CHECK: error:
main:
  v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2, 1000, 1000
  s_endpgm

; Generic code may run on gfx950, where an MFMA's result comes one wait state later than on gfx942.
; RUN: wavefuzz verify -mcpu=gfx942 %s
; RUN: %exits 1 wavefuzz verify -mcpu=gfx9-4-generic %s | FileCheck %s
; RUN: sed 's/s_nop 6/s_nop 7/' %s | wavefuzz verify -mcpu=gfx9-4-generic -
; CHECK: has 7 of 8 wait states [mfma-read]

; It does not have gfx950's instructions for that.
; RUN: sed 's/16x16x16_f16.*/16x16x32_f16 v[0:3], v[4:7], v[4:7], 0/' %s \
; RUN:   | %exits 1 wavefuzz verify -mcpu=gfx9-4-generic - | grep matrix-operand

main:
  v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[4:5], 0
  s_nop 6
  v_mov_b32 v8, v0
  s_endpgm

; A load and the wait for it are skipped under one condition, so no real path has the load without the wait.
; RUN: wavefuzz verify -mcpu=gfx900 %s

; The path is real if the second test allows more, if the register has changed, or if SCC is not that compare's.
; RUN: sed 's/s_cmp_lt_u32 s4, 1/s_cmp_lt_u32 s4, 2/' %s | %exits 1 wavefuzz verify -mcpu=gfx900 -
; RUN: sed 's/s_cmp_lt_u32 s4, 1/s_cmp_lt_i32 s4, 1/' %s | %exits 1 wavefuzz verify -mcpu=gfx900 -
; RUN: sed 's/s_mov_b32 s5, 0/s_mov_b32 s4, s5/' %s | %exits 1 wavefuzz verify -mcpu=gfx900 -
; RUN: sed 's/s_mov_b32 s6, 0/s_and_b32 s6, s7, 1/' %s | %exits 1 wavefuzz verify -mcpu=gfx900 -
; RUN: sed 's/s_mov_b32 s6, 0/s_setreg_b32 hwreg(2, 0, 1), s7/' %s | %exits 1 wavefuzz verify -mcpu=gfx900 -
; RUN: sed '/^;/d; s/s_mov_b32 s6, 0/s_barrier_leave\n s_wait_kmcnt 0/; s/s_waitcnt.*/s_wait_loadcnt 0/' %s \
; RUN:   | %exits 1 wavefuzz verify -mcpu=gfx1200 -

main:
  s_cmp_eq_u32 s4, 0
  s_cbranch_scc1 .Lloaded
  global_load_dword v2, v[0:1], off
.Lloaded:
  s_mov_b32 s5, 0
  s_cmp_lt_u32 s4, 1
  s_mov_b32 s6, 0
  s_cbranch_scc1 .Lwaited
  s_waitcnt vmcnt(0)
.Lwaited:
  v_mov_b32 v2, 0
  s_endpgm

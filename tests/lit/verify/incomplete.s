; What is not modelled is named, and never passes.
; RUN: %exits 3 wavefuzz verify %s -mcpu=gfx90a | FileCheck %s
; RUN: %exits 3 wavefuzz verify %s -mcpu=gfx90a --json | FileCheck %s --check-prefix=JSON

main:
  v_bogus_b32 v3, v2
  s_endpgm

; CHECK: incomplete: not checked: the unknown instruction v_bogus_b32
; JSON: "verdict": "incomplete"
; JSON: "unsupported": 1

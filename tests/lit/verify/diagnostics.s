; RUN: %exits 1 wavefuzz verify %s -mcpu=gfx900 | FileCheck %s
; RUN: %exits 1 wavefuzz verify %s -mcpu=gfx900 --json | FileCheck %s --check-prefix=JSON
; RUN: %exits 1 wavefuzz verify %s -mcpu=gfx900 --sarif | FileCheck %s --check-prefix=SARIF
; RUN: wavefuzz verify %s -mcpu=gfx900 --disable valu-sgpr-vmem | FileCheck %s --check-prefix=CLEAN
; RUN: wavefuzz verify %s -mcpu=gfx900 --disable valu-sgpr-vmem --advisory | FileCheck %s --check-prefix=ADVISORY
; RUN: wavefuzz verify %s -mcpu=gfx900 --disable valu-sgpr-vmem --enable wait-barrier | FileCheck %s --check-prefix=ADVISORY

main:
  v_readfirstlane_b32 s4, v0
  s_cbranch_scc1 .Ljoin
  s_nop 7
.Ljoin:
  s_mov_b32 s5, 0
  buffer_load_dword v1, off, s[0:3], s4
  s_barrier
  s_endpgm

; CHECK:      diagnostics.s:14: error: {{.*}}: s4 has 2 of 5 wait states [valu-sgpr-vmem]
; CHECK-NEXT: diagnostics.s:9: note: it starts with this v_readfirstlane_b32, in main
; CHECK-NEXT:  9 | v_readfirstlane_b32 s4, v0
; CHECK-NEXT: 10 | s_cbranch_scc1 .Ljoin ; taken
; CHECK-NEXT: 13 | s_mov_b32 s5, 0
; CHECK-NEXT: 14 | buffer_load_dword v1, off, s[0:3], s4
; CHECK-NEXT: to mend it: put `s_nop 2` before buffer_load_dword
; CHECK-NEXT: 1 error in 7 instructions of 1 function

; JSON:     "verdict": "fail"
; JSON:     "kind": "hazard"
; JSON:     "rule": "valu-sgpr-vmem"
; JSON:     "severity": "error"
; JSON:     "mcpu": "gfx900"
; JSON:     "signature": "valu-sgpr-vmem v_readfirstlane_b32 buffer_load_dword"
; JSON:     "line": 14
; JSON-NOT: "rule"
; JSON:     "summary"

; SARIF: "version": "2.1.0"
; SARIF: "ruleId": "valu-sgpr-vmem"
; SARIF: "level": "error"
; SARIF: "startLine": 14
; SARIF: "relatedLocations"
; SARIF: "startLine": 9

; CLEAN: {{^}}0 errors in 7 instructions

; ADVISORY: diagnostics.s:15: advisory: {{.*}} [wait-barrier]
; ADVISORY: to mend it: put `s_waitcnt vmcnt(0)` before s_barrier
; ADVISORY: 0 errors and 1 advisory

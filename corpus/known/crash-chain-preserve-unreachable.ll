; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdpal -mcpu=gfx1250 -O2 %s -o -

; llc stops on a chain function that preserves its registers, and holds only `unreachable`.
; releases: bad 23-24; good 22
; says: fault [CallGraph Pass Manager]
; found by: wavefuzz
; shows: signal

define amdgpu_cs_chain_preserve void @main() {
entry:
  unreachable
}

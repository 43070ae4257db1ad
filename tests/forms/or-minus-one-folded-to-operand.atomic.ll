; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x202610abc0

; The or is that of the high word in the loop of an atomicrmw.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(ptr addrspace(1) inreg %s0) {
entry:
  %atomicrmw = atomicrmw or ptr addrspace(1) %s0, i64 -106587 monotonic
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x2000000000 memory=0x19b0
;   %v0 = 0x601bac3940

; A signalling NaN in memory is quieted before the compare of an atomic loop, which then never ends.
; releases: bad 22; good 23-24
; shows: miscompile

define void @main(ptr addrspace(1) %v0) {
entry:
  %atomicrmw = atomicrmw fadd ptr addrspace(1) %v0, <2 x half> zeroinitializer syncscope("agent") monotonic
  ret void
}

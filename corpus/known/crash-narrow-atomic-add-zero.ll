; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 %s -o -

; An i8 or i16 atomicrmw that changes nothing reaches instruction selection as a narrow atomic add, which no
; chip has. Likely the rewrite of idempotent operations returns before the expansion to 32 bits.
; pass: atomic-expand
; releases: bad 10-15, 22-23; good 16-21, 24
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %atomicrmw = atomicrmw sub ptr addrspace(1) %v0, i8 0 syncscope("agent") release
  ret void
}

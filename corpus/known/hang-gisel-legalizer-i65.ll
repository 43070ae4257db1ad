; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -O2 -global-isel %s -o -

; On gfx6 the legalizer takes one step after another on the G_LOAD of this i65, which is aligned to 8 bytes,
; and never ends. With an alignment of 16 it is legalized; gfx7 and gfx9 report that they cannot.
; pass: legalizer
; releases: bad 11-24; good none
; found by: wavefuzz
; shows: does-not-finish

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i65 %s1) {
entry:
  %zext = zext i65 %s1 to i96
  store i96 %zext, ptr addrspace(1) %s0, align 16
  ret void
}

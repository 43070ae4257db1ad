; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 %s -o -

; On gfx10.1, inline assembly that defines an SGPR is not taken for a SALU write, so nothing separates it from
; a store that still reads that register.
; pass: post-RA-hazard-rec
; releases: bad 12-24; good 9-11
; found by: wavefuzz
; shows: vmem-to-scalar-write

define amdgpu_gs float @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) inreg %s1) {
entry:
  store double 0.0, ptr addrspace(1) %s1, align 8
  store double 0.0, ptr addrspace(1) %s0, align 8
  %asm = call i32 asm "s_mov_b32 $0, m0", "=s,{m0}"(i32 0)
  %bitcast = bitcast i32 %asm to float
  ret float %bitcast
}

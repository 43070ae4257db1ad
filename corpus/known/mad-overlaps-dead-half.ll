; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O3 -global-isel %s -o -

; The result of v_mad_u64_u32 overlaps the high half of its addend, against the early-clobber that guards gfx11's
; forwarding bug. This is arguable: that half is undefined, and the high half of the result is dead.
; pass: greedy
; releases: bad 22, 24; good none; unchecked 23
; found by: wavefuzz
; shows: mad-intra-fwd

define amdgpu_ps void @main(i64 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %sdiv = sdiv i64 1, %v0
  store i64 %sdiv, ptr addrspace(1) %v1, align 8
  ret void
}

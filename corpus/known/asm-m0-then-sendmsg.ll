; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 %s -o -

; Inline assembly that defines M0 is not taken for a SALU write (checkReadM0Hazards), so no s_nop separates it
; from s_sendmsg.
; pass: post-RA-hazard-rec
; releases: bad 10-24; good 5-9
; found by: wavefuzz
; shows: m0-sendmsg

define amdgpu_gs void @main() {
  %m = call i32 asm "s_mov_b32 m0, 289", "={m0}"()
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %m)
  ret void
}

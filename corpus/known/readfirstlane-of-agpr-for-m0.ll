; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-- -mcpu=gfx908 -O2 %s -o -

; A result of inline assembly in M0 is kept in an AGPR, because one of its users wants that. The copy back to M0
; becomes a v_readfirstlane_b32 of the AGPR, which it cannot read. The code that comes out reads v0 for a0.
; pass: si-fix-sgpr-copies
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: V_READFIRSTLANE_B32 [Instruction Selection]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %asm = call i32 asm sideeffect "s_mov_b32 m0, $1", "={m0},s"(i32 0)
  call void asm sideeffect "; use $0", "{m0}"(i32 %asm)
  %asm.1 = call i32 asm "", "=a,0"(i32 %asm)
  %bitcast = bitcast i32 %asm.1 to float
  ret float %bitcast
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; The mask for the next function is uniform, but is computed by a vector instruction. It stays in its VGPR, and
; the code has `s_mov_b32 exec_lo, v0`.
; pass: si-fix-sgpr-copies
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: SI_CS_CHAIN_TC_W32 [Instruction Selection]
; found by: wavefuzz
; shows: illegal-operand machine-verifier compiler-error miscompile

define amdgpu_cs_chain void @main(ptr inreg %next, float inreg %x) {
  %mask = fptoui float %x to i32
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 %mask, i32 inreg 0, i32 0, i32 0)
  unreachable
}

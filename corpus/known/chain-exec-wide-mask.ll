; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -

; A constant mask for the next function becomes the literal of `s_mov_b64 exec`, which holds only 32 bits. The
; object file sets EXEC to 0xf. init-exec-wide-mask is the same mistake in another place.
; pass: si-late-branch-lowering
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: does-not-assemble miscompile

define amdgpu_cs_chain void @main(ptr inreg %next) {
  call void (ptr, i64, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i64.i32.i32(ptr %next, i64 4294967311, i32 inreg 0, i32 0, i32 0)
  unreachable
}

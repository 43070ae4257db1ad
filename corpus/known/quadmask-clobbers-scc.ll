; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; s_quadmask_b32 is placed between s_cmp_eq_u32 and s_cselect_b32. It sets SCC, so the select tests the quad
; mask instead of the compare.
; releases: bad 18-21; good 22-24
; upstream: https://github.com/llvm/llvm-project/pull/161582
; shows: miscompile

declare i32 @llvm.amdgcn.s.quadmask.i32(i32)

define amdgpu_cs float @main(i32 inreg %a, i32 inreg %b, i32 inreg %x) {
  %c = icmp eq i32 %a, 0
  %q = call i32 @llvm.amdgcn.s.quadmask.i32(i32 %b)
  %r = select i1 %c, i32 %q, i32 %x
  %f = bitcast i32 %r to float
  ret float %f
}

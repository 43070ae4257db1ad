; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; A select on an unordered compare with zero is built as fmaxnum, with no nsz flag. For x = -0 the select
; gives -0, and v_max_f64 gives +0. AArch64 gets the same fold.
; pass: amdgpu-isel
; releases: bad 10-23; good 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(double %x, ptr addrspace(1) %out) {
  %negative = fcmp ult double %x, 0.0
  %result = select i1 %negative, double 0.0, double %x
  store double %result, ptr addrspace(1) %out
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -

; A saturating conversion of an infinity to Float8E5M2 gives an infinity, where LangRef has the greatest finite value.
; pass: amdgpu-isel
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %p) {
  %r = call i8 @llvm.convert.to.arbitrary.fp.i8.f32(float 0xFFF0000000000000, metadata !"Float8E5M2", metadata !"round.tonearest", i1 true)
  store i8 %r, ptr addrspace(1) %p, align 1
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -

; The same from a pair of bfloats.
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, <2 x bfloat> %v1, ptr addrspace(1) %v2) {
entry:
  %packed = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(i32 %v0, <2 x bfloat> %v1, i32 0, float 1.0, i32 1)
  store i32 %packed, ptr addrspace(1) %v2, align 4
  ret void
}

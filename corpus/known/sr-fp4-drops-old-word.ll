; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x12345678
;   %v1[0] = 1.0
;   %v1[1] = 2.0
;   %v2 = 0x60000000

; v_cvt_scalef32_sr_pk_fp4_* writes one byte of its destination, but that is not tied to the operand that holds the
; other three. The instruction is early-clobber, so the two never share a register. Likely that constraint replaced
; the tie.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, <2 x float> %v1, ptr addrspace(1) %v2) {
entry:
  %packed = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f32(i32 %v0, <2 x float> %v1, i32 0, float 1.0, i32 1)
  store i32 %packed, ptr addrspace(1) %v2, align 4
  ret void
}

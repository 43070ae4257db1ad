; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x5981
;   %v1 = 0xbfc0
;   %v2 = 0x4354
;   %v3 = 0x60000000

; A bfloat fma becomes v_fma_f32 and a conversion. Where the product lies halfway between two bfloats and the addend
; is too small to show in a float, the tie goes to even, whatever the sign of the addend.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(bfloat %v0, bfloat %v1, bfloat %v2, ptr addrspace(1) %v3) {
entry:
  %fma = call bfloat @llvm.fma.bf16(bfloat %v0, bfloat %v1, bfloat %v2)
  store bfloat %fma, ptr addrspace(1) %v3, align 2
  ret void
}

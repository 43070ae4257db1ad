; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x0
;   %v1 = 0x1
;   %v2 = 0x60000000
; minimumnum of bfloats becomes v_cmp_lt_f32 and a select. Where floats are flushed, the compare takes a denormal
; for 0, and v_cndmask_b32 then passes it on unflushed. So the minimum of 0 and a positive denormal is the denormal.
; It should be 0 whether bfloats are flushed or kept.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile
define amdgpu_cs void @main(bfloat %v0, bfloat %v1, ptr addrspace(1) %v2) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %minimumnum = call bfloat @llvm.minimumnum.bf16(bfloat %v0, bfloat %v1)
  store bfloat %minimumnum, ptr addrspace(1) %v2, align 2
  ret void
}

declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1250 -O3 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0x44e7
;   %v0 = 0.0
;   %v1 = 0x0
;   %v2 = 0xa1000ffffa
;   %v3 = 0xa1000ffff8

; For a product and a sum that are contracted.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(half inreg %s0, float %v0, half %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3) {
entry:
  %fmul = fmul contract half %s0, 0xH3800
  %fadd = fadd contract half %fmul, 0xH8961
  %fptrunc.round = call half @llvm.fptrunc.round.f16.f32(float %v0, metadata !"round.downward")
  store half %fadd, ptr addrspace(1) %v3, align 2
  store half %fptrunc.round, ptr addrspace(1) %v2, align 2
  ret void
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)

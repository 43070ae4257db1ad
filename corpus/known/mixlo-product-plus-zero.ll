; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0xc14f8fbd
;   %v0 = 0x600000000000

; fptrunc(fmul a, b) becomes v_fma_mixlo_f16 d, a, b, 0, with either selector. Adding +0 turns a product of -0
; into +0; the addend should be -0.
; pass: amdgpu-isel
; releases: bad 17-23; good 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(float inreg %s0, ptr addrspace(1) %v0) {
entry:
  %fmul = fmul float %s0, 0.0
  %fptrunc = fptrunc float %fmul to half
  store half %fptrunc, ptr addrspace(1) %v0, align 2
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1250 -O0 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %v0 = 0x8034792f08

; After fptrunc.round the rounding mode is not set back for s_fmac_f16 or v_fmac_f16.
; Likely they are not marked as instructions that read the rounding of halves.
; pass: si-mode-register
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) %v0) denormal_fpenv(float: preservesign) {
entry:
  %fptrunc.round = call half @llvm.fptrunc.round.f16.f32(float 1.0, metadata !"round.upward")
  %fma = call half @llvm.fma.f16(half 0xHBC00, half 0xH3257, half %fptrunc.round)
  store half %fma, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare half @llvm.fma.f16(half, half, half)

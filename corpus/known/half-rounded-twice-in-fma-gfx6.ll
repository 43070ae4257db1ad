; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x20000 memory=0x0
;   %v0 = 0xbe00
;   %v1 = 0x60000022

; Without 16-bit instructions, a half fma becomes v_fma_f32 and v_cvt_f16_f32. Float is too narrow to make the
; second rounding harmless.
; pass: amdgpu-isel
; releases: bad 10-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/issues/98389
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %fma = call half @llvm.fma.f16(half 0xH500D, half %v0, half 0xH0001)
  store half %fma, ptr addrspace(1) %v1, align 2
  ret void
}

declare half @llvm.fma.f16(half, half, half)

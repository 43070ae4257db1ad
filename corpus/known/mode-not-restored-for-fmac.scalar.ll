; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -O3 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0xc035a4aa40

; The scalar s_fmac_f16 also runs in the rounding mode of the conversion.
; pass: si-mode-register
; releases: bad 23-24; good none; other 22
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0) {
entry:
  %fptrunc.round = call half @llvm.fptrunc.round.f16.f32(float 1.0, metadata !"round.downward")
  %fma = call half @llvm.fma.f16(half %fptrunc.round, half 0xH8001, half 0xH3C00)
  store half %fma, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare half @llvm.fma.f16(half, half, half)

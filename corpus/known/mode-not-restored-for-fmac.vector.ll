; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0x71000ff6c0
;   %v1 = 0xc03d

; For v_fmac_f16.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0, half %v1) {
entry:
  %fptrunc.round = call half @llvm.fptrunc.round.f16.f32(float 0xC0C1789E40000000, metadata !"round.downward")
  %fma = call half @llvm.fma.f16(half %fptrunc.round, half 0xH3C00, half %v1)
  store half %fma, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare half @llvm.fma.f16(half, half, half)

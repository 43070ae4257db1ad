; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -global-isel -O2 %s -o -
; entry: @main
; input: exec=0x20000 memory=0x0
;   %v0 = 0xbe00
;   %v1 = 0x60000022

; With GlobalISel, which keeps v_fma_f32 where SelectionDAG has moved to v_fma_f64.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %fma = call half @llvm.fma.f16(half 0xH500D, half %v0, half 0xH0001)
  store half %fma, ptr addrspace(1) %v1, align 2
  ret void
}

declare half @llvm.fma.f16(half, half, half)

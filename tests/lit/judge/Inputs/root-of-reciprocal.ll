; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x3
;   %v0 = 0x800c304500

define amdgpu_ps void @main(half inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %fdiv = fdiv contract half 0xH3C00, %s0
  %sqrt = call contract half @llvm.sqrt.f16(half %fdiv)
  store half %sqrt, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.sqrt.f16(half)

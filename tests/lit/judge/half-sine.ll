; On gfx8 the sine of a tiny negative half goes through v_fract_f16, and comes out as that of -2^-11 turns.

; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803

; wavefuzz case 1
; entry: @main
; input: exec=0x3 memory=0x0
;   %x = 0x8400, 0x4480
;   %out = 0x60000000, 0x60000004

define amdgpu_cs void @main(half %x, ptr addrspace(1) %out) {
  %sine = call half @llvm.sin.f16(half %x)
  store half %sine, ptr addrspace(1) %out, align 2
  ret void
}

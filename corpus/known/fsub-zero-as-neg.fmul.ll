; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x0
;   %v1 = 0x60000000

; -x + 0.0 becomes a modifier of a multiply.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(half %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fneg = fneg half %v0
  %fadd = fadd half %fneg, 0xH0000
  %fmul = fmul half %fadd, 0xH0000
  store half %fmul, ptr addrspace(1) %v1, align 2
  ret void
}

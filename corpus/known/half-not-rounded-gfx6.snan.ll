; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0x10215c6404

; A half that is only moved goes through float too, which quiets a signalling NaN.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0) {
entry:
  store half 0xH7DDA, ptr addrspace(1) %v0, align 2
  ret void
}

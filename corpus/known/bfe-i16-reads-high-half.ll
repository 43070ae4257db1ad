; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0x60000000

; At -O0 a shift and a mask of an i16 become v_bfe_u32 v2, v2, 15, 8, which reads the junk above bit 15. The pattern
; does not check that the field ends within 16 bits. At -O2 the mask is dropped first.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i16 %v0, ptr addrspace(1) %v1) {
entry:
  %lshr = lshr i16 %v0, 15
  %and = and i16 %lshr, 255
  store i16 %and, ptr addrspace(1) %v1, align 2
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0[0] = 0x63fc198e0d5fb7e0
;   %s0[1] = 0x150f3fc68b3445a4
;   %s1 = 0x60138eb440

; fptoui to <2 x i16> converts each element to 32 bits and joins them with v_or_b32 and no mask. An element
; that is out of range is poison, but its high bits also land in the other, which is defined. Likely the
; AssertZext of the promoted conversion removes the mask.
; pass: amdgpu-isel
; releases: bad 7-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(<2 x double> inreg %s0, ptr addrspace(1) inreg %s1) {
entry:
  %fptoui = fptoui <2 x double> %s0 to <2 x i16>
  store <2 x i16> %fptoui, ptr addrspace(1) %s1, align 4
  ret void
}

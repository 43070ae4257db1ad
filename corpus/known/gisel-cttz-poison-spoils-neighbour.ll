; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 1
;   %s0[1] = 255
;   %s0[2] = 128
;   %s0[3] = -536
;   %s1 = 0x501a222180

; The cttz of each i16 element is widened to 32 bits, and s_or_b32 joins two of them with no mask. For an element of 0,
; s_ff1_i32_b32 gives -1. That element is poison, but its high bits also land in the next, which is defined. Likely the
; known bits of G_CTTZ_ZERO_POISON remove the mask. fptoui-poison-spoils-neighbour is the like fault of the other selector.
; pass: legalizer
; releases: bad 24; good 22; unchecked 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(<4 x i16> inreg %s0, ptr addrspace(1) inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %ashr = ashr <4 x i16> %s0, <i16 1, i16 1, i16 1, i16 1>
  %cttz = call <4 x i16> @llvm.cttz.v4i16(<4 x i16> %ashr, i1 true)
  store <4 x i16> %cttz, ptr addrspace(1) %s1, align 8
  ret void
}

declare <4 x i16> @llvm.cttz.v4i16(<4 x i16>, i1)

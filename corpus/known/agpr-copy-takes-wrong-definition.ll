; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-- -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1
;   %s0 = 2

; On gfx908, a copy between AGPRs is changed to read the VGPR of a v_accvgpr_write_b32 that defines its source. The
; source is a phi with a second definition, which is ignored, so every trip gets the -0.25 of the first.
; pass: amdgpu-pre-ra-optimizations
; releases: bad 22-24; good none
; says: Multiple connected components in live interval [AMDGPU Pre-RA optimizations]
; found by: wavefuzz
; shows: miscompile machine-verifier

define amdgpu_vs float @main(i32 inreg %s0) {
entry:
  br label %bb1

bb1:
  %phi = phi float [ -0.25, %entry ], [ %asm, %bb1 ]
  %count = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %asm = call float asm "", "=a,0"(float 0.0)
  %add = add i32 %count, 1
  %icmp = icmp ult i32 %add, %s0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret float %phi
}

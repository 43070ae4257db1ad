; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 63

; A reduction by DPP joins the halves of a wave64 with a ds_permute_b32 to the lane 32 further on. On gfx10 and
; gfx11 that instruction stays within each half, so lane 63 gets the high half twice and the low half not at
; all.
; pass: finalize-isel
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %wave.reduce.add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %v0, i32 0)
  %bitcast = bitcast i32 %wave.reduce.add to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)

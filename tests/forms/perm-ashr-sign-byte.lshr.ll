; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x7fffffff

; Likely the same cause: the tracker runs past byte 3 of an lshr, where it should find 0.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs float @main(i32 %v0) {
entry:
  %lshr = lshr i32 %v0, 8
  %lshr.1 = lshr i32 %lshr, 16
  %and = and i32 %v0, 16711680
  %add = add i32 %and, %lshr.1
  %and.1 = and i32 %v0, -16777216
  %add.1 = add i32 %and.1, %add
  %bitcast = bitcast i32 %add.1 to float
  ret float %bitcast
}

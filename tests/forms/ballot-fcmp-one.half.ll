; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x8000 memory=0x0
;   %v0 = 0x7e01

; On half.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_vs float @main(half %v0) {
entry:
  %fcmp = fcmp one half 0xH0000, %v0
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 %fcmp)
  %bitcast = bitcast i32 %ballot to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ballot.i32(i1)

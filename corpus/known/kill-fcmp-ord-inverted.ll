; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0.0

; A kill on a float compare with a constant finds the lanes that die with the opposite compare, but the table of
; opposites maps ord and uno to themselves. v_cmp_o_f32 vcc, 0, v0 gives the lanes that should live, and those
; leave EXEC. Above -O0 the compare becomes one of v0 with itself, which takes another path.
; pass: si-wqm
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(float %v0) {
entry:
  %fcmp = fcmp ord float %v0, 0.0
  call void @llvm.amdgcn.kill(i1 %fcmp)
  ret float 0.0
}

declare void @llvm.amdgcn.kill(i1)

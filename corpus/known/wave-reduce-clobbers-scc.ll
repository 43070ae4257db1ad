; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x1e1d04
;   %s1 = 0

; The pseudo instruction of a wave.reduce does not say that it writes SCC, so it is scheduled between a
; compare and its s_cselect_b32. That then tests the SCC of s_bcnt1_i32_b64, and the compare is deleted.
; pass: finalize-isel
; releases: bad 21-23; good 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs float @main(i32 inreg %s0, i32 inreg %s1) {
entry:
  %icmp = icmp ne i32 %s1, 0
  %wave.reduce.add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %s0, i32 0)
  %select = select i1 %icmp, i32 %wave.reduce.add, i32 0
  %bitcast = bitcast i32 %select to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)

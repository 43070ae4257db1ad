; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -

; The loop of a wave.reduce ends in s_cmp_lg_u64, which came with gfx8. llc faults in branch relaxation, where
; it first asks for the size of that instruction.
; pass: finalize-isel
; releases: bad 17-22; good 23-24
; found by: wavefuzz
; shows: signal

define amdgpu_cs float @main(i32 %v) {
  %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %v, i32 0)
  %result = bitcast i32 %most to float
  ret float %result
}

declare i32 @llvm.amdgcn.wave.reduce.umax.i32(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x100000000000 memory=0x0
;   %v0 = -0.0

; x >= 0 ? x : 0 with an unordered compare becomes v_max_legacy_f32 0, x. Swapping the operands is right for a
; NaN, but the instruction gives its first operand on a tie, so -0 becomes +0.
; pass: amdgpu-postlegalizer-combiner
; releases: bad 19, 22-23; good 24
; upstream: https://github.com/llvm/llvm-project/pull/220519
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" {
entry:
  %fcmp = fcmp uge float %v0, 0.0
  %select = select i1 %fcmp, float %v0, float 0.0
  ret float %select
}

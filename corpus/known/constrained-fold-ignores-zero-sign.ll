; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; A constrained 0 - 0 with dynamic rounding is folded to +0, as it is exact. But when rounding downward it is -0.
; pass: early-cse
; releases: bad 22-24; good none
; upstream: https://github.com/llvm/llvm-project/pull/184919
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.set.rounding(i32 3)
  %fsub = call float @llvm.experimental.constrained.fsub.f32(float 0.0, float 0.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret float %fsub
}

declare void @llvm.set.rounding(i32)
declare float @llvm.experimental.constrained.fsub.f32(float, float, metadata, metadata)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -

; A load of <2 x i16> cannot be selected.
; releases: bad 22-23; good 24
; shows: fatal-error

define amdgpu_vs float @main() {
entry:
  %raw.tbuffer.load = call <2 x i16> @llvm.amdgcn.raw.tbuffer.load.v2i16(<4 x i32> zeroinitializer, i32 0, i32 0, i32 48, i32 0)
  %bitcast = bitcast <2 x i16> %raw.tbuffer.load to float
  ret float %bitcast
}

declare <2 x i16> @llvm.amdgcn.raw.tbuffer.load.v2i16(<4 x i32>, i32, i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; A typed buffer load of <3 x i16> reaches type legalisation with no rule for widening its result. llc aborts,
; or segfaults in older releases.
; releases: bad 10-23; good 24
; found by: FuzzX c014
; shows: fatal-error

declare <3 x i16> @llvm.amdgcn.raw.tbuffer.load.v3i16(<4 x i32>, i32, i32, i32, i32)
define amdgpu_cs float @main(<4 x i32> inreg %rsrc, i32 %o) {
  %v = call <3 x i16> @llvm.amdgcn.raw.tbuffer.load.v3i16(<4 x i32> %rsrc, i32 %o, i32 0, i32 76, i32 0)
  %e = extractelement <3 x i16> %v, i32 2
  %r = zext i16 %e to i32
  %f = bitcast i32 %r to float
  ret float %f
}

; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -

; A vector of floats is built from the words with no bitcast.
; releases: bad none; good 22-24
; shows: machine-verifier

define amdgpu_ps <4 x float> @main(<8 x i32> inreg %image, i32 %x) {
  %load = call { <4 x float>, i32 } @llvm.amdgcn.image.load.1d.sl_v4f32i32s.i32(i32 15, i32 %x, <8 x i32> %image, i32 1, i32 0)
  %data = extractvalue { <4 x float>, i32 } %load, 0
  ret <4 x float> %data
}

declare { <4 x float>, i32 } @llvm.amdgcn.image.load.1d.sl_v4f32i32s.i32(i32, i32, <8 x i32>, i32, i32)

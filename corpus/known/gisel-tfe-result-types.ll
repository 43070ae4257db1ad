; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 -global-isel %s -o -

; The legalizer loads the data and the status of an image operation with tfe as words of i32, and repacks the data
; without regard to its type: an i32 gets a G_BITCAST to i32.
; pass: legalizer
; releases: bad 23-24; good 22
; says: bitcast must change the type: G_BITCAST [Legalizer]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %image.load = call { i32, i32 } @llvm.amdgcn.image.load.3d.sl_i32i32s.i32(i32 4, i32 0, i32 0, i32 0, <8 x i32> zeroinitializer, i32 1, i32 0)
  %extractvalue = extractvalue { i32, i32 } %image.load, 0
  %bitcast = bitcast i32 %extractvalue to float
  ret float %bitcast
}

declare { i32, i32 } @llvm.amdgcn.image.load.3d.sl_i32i32s.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O0 %s -o -

; The hazard recognizer takes the VGPR for a scalar offset, which would need no wait states.
; releases: bad 22-23; good none; other 24
; shows: store-data-overwrite

define amdgpu_gs float @main(i32 %v0) {
entry:
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> zeroinitializer, <4 x i32> zeroinitializer, i32 0, i32 %v0, i32 0)
  ret float 0.0
}

declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)

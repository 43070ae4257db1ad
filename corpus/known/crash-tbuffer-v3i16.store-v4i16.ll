; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 %s -o -

; Only half counts as 16-bit data, so a store of <4 x i16> cannot be selected either.
; releases: bad 22-23; good 24
; shows: fatal-error

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.raw.tbuffer.store.v4i16(<4 x i16> zeroinitializer, <4 x i32> zeroinitializer, i32 0, i32 0, i32 36, i32 0)
  ret void
}

declare void @llvm.amdgcn.raw.tbuffer.store.v4i16(<4 x i16>, <4 x i32>, i32, i32, i32, i32)

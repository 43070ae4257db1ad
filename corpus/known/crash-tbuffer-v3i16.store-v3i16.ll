; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -O0 %s -o -

; A store of <3 x i16> traps.
; releases: bad 22-23; good 24
; shows: signal

define amdgpu_kernel void @main() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  call void @llvm.amdgcn.raw.tbuffer.store.v3i16(<3 x i16> zeroinitializer, <4 x i32> zeroinitializer, i32 0, i32 0, i32 38, i32 0)
  ret void
}

declare void @llvm.amdgcn.raw.tbuffer.store.v3i16(<3 x i16>, <4 x i32>, i32, i32, i32, i32)

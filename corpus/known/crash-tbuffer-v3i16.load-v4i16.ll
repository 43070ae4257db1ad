; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -O3 %s -o -

; A load of <4 x i16> cannot be selected.
; releases: bad 22-23; good 24
; shows: fatal-error

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %raw.tbuffer.load = call <4 x i16> @llvm.amdgcn.raw.tbuffer.load.v4i16(<4 x i32> zeroinitializer, i32 0, i32 0, i32 15, i32 0)
  store <4 x i16> %raw.tbuffer.load, ptr addrspace(1) %s0, align 8
  ret void
}

declare <4 x i16> @llvm.amdgcn.raw.tbuffer.load.v4i16(<4 x i32>, i32, i32, i32, i32)

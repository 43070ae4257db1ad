; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-- -mcpu=gfx906 -O0 %s -o -

; At -O0 a gather of halves names four registers for its result, where it has two, so the text does not assemble.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: does-not-assemble

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %image.gather4 = call <4 x half> @llvm.amdgcn.image.gather4.2d.v4f16.f16(i32 1, half 0xH0000, half 0xH0000, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 true, i32 0, i32 0)
  store <4 x half> %image.gather4, ptr addrspace(1) %v0, align 8
  ret void
}

declare <4 x half> @llvm.amdgcn.image.gather4.2d.v4f16.f16(i32, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)

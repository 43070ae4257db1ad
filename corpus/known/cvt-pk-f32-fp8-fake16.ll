; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -o -

; With real 16-bit registers, cvt.pk.f32.fp8 and cvt.pk.f32.bf8 still select the fake16 form, whose text the
; assembler refuses. The object is right.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; upstream: https://github.com/llvm/llvm-project/issues/224032
; found by: wavefuzz
; shows: does-not-assemble

define amdgpu_hs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %cvt.pk.f32.fp8 = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %v0, i1 false)
  %address = getelementptr i32, ptr addrspace(1) %v1, i32 2
  store <2 x float> %cvt.pk.f32.fp8, ptr addrspace(1) %address, align 8
  ret void
}

declare <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx9-4-generic -O2 %s -o -

; Code for gfx9-4-generic also runs on gfx950, which needs one more wait state after an MFMA than gfx942. It gets
; only gfx942's.
; pass: post-RA-hazard-rec
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: mfma-read

define amdgpu_kernel void @k(ptr addrspace(1) %p, <4 x half> %a) {
  %c = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %c, ptr addrspace(1) %p
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 -global-isel %s -o -

; powi of a vector with a variable exponent faults in the legalizer. Likely it splits the scalar exponent as if that
; were a vector.
; pass: legalizer
; releases: bad 22-24; good none
; says: fault [Legalizer]
; found by: wavefuzz
; shows: signal

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %powi = call <4 x float> @llvm.powi.v4f32.i32(<4 x float> zeroinitializer, i32 %s1)
  store <4 x float> %powi, ptr addrspace(1) %s0, align 16
  ret void
}

declare <4 x float> @llvm.powi.v4f32.i32(<4 x float>, i32)

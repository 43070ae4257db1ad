; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -O0 -global-isel %s -o -

; The combiner faults in getDefIgnoringCopies when the clamped value comes from an intrinsic, here
; amdgcn.div.fixup. Likely the match for a clamp takes an operand that is no register for one.
; pass: amdgpu-regbank-combiner
; releases: bad 17-22; good 15-16, 23-24
; found by: wavefuzz
; shows: signal

define amdgpu_kernel void @main(ptr addrspace(1) %s0, float %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fdiv = fdiv float %s1, 0.0
  %maxnum = call float @llvm.maxnum.f32(float %fdiv, float 0.0)
  %minnum = call float @llvm.minnum.f32(float %maxnum, float 1.0)
  store float %minnum, ptr addrspace(1) %s0, align 4
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)

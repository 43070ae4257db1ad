; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The atomic optimizer rebuilds each result as old + v * rank with v_mul_f32 and v_add_f32. For the first lane
; that is old + v * 0, which is NaN when v is infinite.
; releases: bad 18; good 16-17, 19-24
; upstream: https://github.com/llvm/llvm-project/pull/97604
; shows: miscompile

define amdgpu_cs float @main(float addrspace(3)* inreg %p, float inreg %v) {
  %r = atomicrmw fadd float addrspace(3)* %p, float %v monotonic
  ret float %r
}

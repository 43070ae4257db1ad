; With an all-ones divisor, the last bit of the quotient follows v_rcp_f64's first guess, which is unpublished.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx908

define amdgpu_cs void @main(i32 %x, double %other, ptr addrspace(1) %out) {
  %odd = trunc i32 %x to i1
  %divisor = select i1 %odd, double 0x40EFFFFFFFFFFFFF, double %other
  %quotient = fdiv double -0.5, %divisor
  store double %quotient, ptr addrspace(1) %out
  ret void
}

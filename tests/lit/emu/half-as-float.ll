; Before gfx8 a half travels as a float. The trip must not quiet a signalling NaN.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx700 -O2

define amdgpu_vs half @main(half %a, ptr addrspace(1) %out) {
  store half %a, ptr addrspace(1) %out
  ret half %a
}

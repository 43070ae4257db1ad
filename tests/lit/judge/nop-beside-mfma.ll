; LLVM waits for this product with an s_nop 15 of its own.

; REQUIRES: llvm-24
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx90a

define amdgpu_gs void @main(ptr addrspace(1) %out) {
  call void @llvm.amdgcn.s.nop(i16 15)
  %sums = call <4 x double> @llvm.amdgcn.mfma.f64.16x16x4f64(double 1.0, double 2.0, <4 x double> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x double> %sums, ptr addrspace(1) %out, align 32
  ret void
}

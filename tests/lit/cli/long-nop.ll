; LLVM credits s_nop 16 with 17 wait states, but gfx9 keeps four bits of the count. That is only an advisory.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900 | not grep hazard
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900 --advisory | grep 'advisory hazard \[valu-sgpr-vmem\]'
define amdgpu_ps float @main(<4 x i32> inreg %r, i32 %v) {
  %s = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.nop(i16 16)
  %l = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %r, i32 0, i32 %s, i32 1)
  ret float %l
}

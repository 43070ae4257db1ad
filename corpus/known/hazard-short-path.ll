; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; With %c == 0 only 4 of the 5 wait states separate v_readfirstlane from the buffer store that reads its SGPR
; (rule valu-sgpr-vmem). A longer path to the same block hides the short one.
; releases: bad 22-24; good none
; upstream: https://github.com/llvm/llvm-project/pull/108347
; shows: valu-sgpr-vmem

define amdgpu_ps void @main(<4 x i32> inreg %r, i32 inreg %c, i32 inreg %d, i32 %v, float %x) {
b0:
  %s = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  %k0 = icmp eq i32 %c, 0
  br i1 %k0, label %b3, label %b1
b1:
  call void @llvm.amdgcn.s.sleep(i32 4)
  %k1 = icmp eq i32 %d, 1
  br i1 %k1, label %b4, label %b2
b2:
  call void @llvm.amdgcn.s.sleep(i32 8)
  %k2 = icmp eq i32 %c, 2
  br i1 %k2, label %b3, label %b4
b3:
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 2)
  br label %b4
b4:
  call void @llvm.amdgcn.raw.buffer.store.f32(float %x, <4 x i32> %r, i32 0, i32 %s, i32 0)
  call void @llvm.amdgcn.s.sleep(i32 99)
  call void @llvm.amdgcn.s.sleep(i32 98)
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; The longer path holds only an s_setprio.
; releases: bad 24; good 22-23
; shows: valu-sgpr-vmem

define amdgpu_hs void @main(<4 x i32> inreg %s0, i32 inreg %s1, ptr addrspace(1) %v0, i32 %v1) {
entry:
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %v1)
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb1, label %bb3

bb1:
  br i1 false, label %bb3, label %bb2

bb2:
  %raw.buffer.load = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %s0, i32 0, i32 %readfirstlane, i32 0)
  store i32 %raw.buffer.load, ptr addrspace(1) %v0, align 4
  ret void

bb3:
  call void @llvm.amdgcn.s.setprio(i16 3)
  br label %bb2
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.s.setprio(i16)

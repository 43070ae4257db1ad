; LLVM schedules the ballot's compare after the kill. The IR allows that, so it is only advisory.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803 --features disputed | FileCheck %s
; CHECK: the compiler may not promise: that a cross-lane operation stays on its side of a kill

define amdgpu_ps float @main(i32 inreg %s, i32 %v) "InitialPSInputAddr"="65535" {
  %keep = icmp ne i32 %v, 0
  %set = icmp ne i32 %s, 0
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %set)
  %low = trunc i64 %ballot to i32
  call void @llvm.amdgcn.wqm.demote(i1 %keep)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %low)
  %bits = select i1 %set, i32 0, i32 -1034259332
  %result = bitcast i32 %bits to float
  ret float %result
}

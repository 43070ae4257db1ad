; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O1 %s -o -

; The compare is used in the loop and after it. Lowering its phi replaces its register by one of class
; sreg_64, where v_cndmask_b32 needs sreg_64_xexec. The code that comes out is right.
; pass: si-i1-copies
; releases: bad 13-24; good 12
; says: Illegal virtual register for instruction: V_CNDMASK_B32 [Instruction Selection]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  br label %bb1

bb1:
  %icmp = icmp eq i32 %workitem.id.x, 0
  %select = select i1 %icmp, i32 0, i32 %workitem.id.x
  store i32 %select, ptr addrspace(1) %s0, align 4
  br i1 %icmp, label %bb2, label %bb3

bb2:
  store i32 %workitem.id.x, ptr addrspace(1) %s0, align 4
  br label %bb3

bb3:
  %icmp.1 = icmp ne i32 0, 0
  br i1 %icmp.1, label %bb1, label %bb4

bb4:
  %select.1 = select i1 %icmp, i32 0, i32 0
  store i32 %select.1, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-amd-amdpal -mcpu=gfx600 -O3 %s -o -
; The store gets a loop over the scratch descriptor, which is in SGPRs: v_readfirstlane_b32 s6, s96.
; releases: bad 22-24; good none
; says: Illegal physical register for instruction: V_READFIRSTLANE_B32 [Instruction Selection]
; shows: const-bus illegal-operand machine-verifier

define amdgpu_cs float @main(i32 inreg %s0, float inreg %s1, float inreg %s2, i32 inreg %s3, i32 inreg %s4, i32 inreg %s5, float inreg %s6, i32 %v0, float %v1, float inreg %s7) {
entry:
  %alloca = alloca i32, i32 %v0, align 16, addrspace(5)
  store float %s7, ptr addrspace(5) %alloca, align 4
  %address = getelementptr float, ptr addrspace(5) %alloca, i32 %s3
  %load = load float, ptr addrspace(5) %address, align 4
  %icmp = icmp eq i32 %s4, %s5
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %phi = phi float [ 0.0, %entry ], [ %load, %bb2 ]
  ret float %phi

bb2:
  br label %bb1
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -O1 -global-isel %s -o -

; The scheduler rematerializes an s_load_dwordx8 before the first of its two users. SIInstrInfo::reMaterialize
; narrows it to the four words that this user reads, and the other user is then given the narrow register too:
; COPY %179.sub0_sub1_sub2_sub3:sgpr_128. llc faults when it expands that copy.
; pass: machine-scheduler
; releases: bad 24; good 22; unchecked 23
; says: Invalid subregister index for virtual register: COPY [Machine Instruction Scheduler] | fault [Post-RA pseudo instruction expansion pass]
; upstream: https://github.com/llvm/llvm-project/pull/225209
; found by: wavefuzz
; shows: signal machine-verifier

define amdgpu_cs float @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, ptr addrspace(7) inreg %s2, ptr addrspace(1) inreg %s3, double inreg %s4, <2 x i32> inreg %s5, ptr addrspace(1) %v0, ptr addrspace(1) %v1, ptr addrspace(1) %v2, double %v3) "amdgpu-num-sgpr"="56" {
entry:
  %load = load <4 x i32>, ptr addrspace(4) %s1, align 4
  %load.1 = load <8 x i32>, ptr addrspace(4) %s1, align 4
  %load.2 = load <8 x i32>, ptr addrspace(4) %s1, align 4
  %load.3 = load <8 x i32>, ptr addrspace(4) %s1, align 4
  %icmp = icmp ne i32 0, 0
  br i1 %icmp, label %bb2, label %bb1

bb1:
  %fptrunc = fptrunc double %v3 to half
  %fpext = fpext half %fptrunc to double
  %fadd = fadd double %fpext, %s4
  store double %fadd, ptr addrspace(1) %v0, align 8
  br label %bb2

bb2:
  store atomic i32 0, ptr addrspace(7) %s2 syncscope("wavefront") monotonic, align 4
  store <4 x i32> %load, ptr addrspace(1) %v2, align 16
  store <4 x i32> <i32 1, i32 1, i32 1, i32 1>, ptr addrspace(1) %v1, align 16
  store <2 x i32> <i32 1, i32 1>, ptr addrspace(1) %v0, align 8
  store <4 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  store <8 x i32> %load.1, ptr addrspace(1) %v0, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v0, align 16
  store <2 x i32> %s5, ptr addrspace(1) %s3, align 8
  store <2 x i32> zeroinitializer, ptr addrspace(1) %v0, align 8
  store <8 x i32> %load.3, ptr addrspace(1) %v0, align 16
  %load.4 = load float, ptr addrspace(4) %s1, align 4
  ret float %load.4
}

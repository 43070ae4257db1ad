; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -O2 %s -o -

; With no SGPRs free, a long branch spills a pair to the lanes of v6, which it saves in scratch. The waits have been
; inserted by then, so nothing waits for the buffer_load_dword that restores v6 before v_mov_b32 v4, v6 reads it.
; pass: branch-relaxation
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: wait-vm-raw

define amdgpu_cs void @main(ptr addrspace(4) inreg %s0, half inreg %s1, half inreg %s2, i32 inreg %s3, i32 inreg %s4, float inreg %s5, ptr inreg %s6, ptr addrspace(1) inreg %s7, ptr addrspace(1) inreg %s8, i32 inreg %s9, ptr addrspace(4) inreg %s10, ptr addrspace(1) %v0, ptr addrspace(1) %v1, i32 %v2, i32 %v3, i32 %v4) "amdgpu-num-sgpr"="56" {
entry:
  %load = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %address = getelementptr i32, ptr addrspace(4) %s0, i32 8
  %load.1 = load <4 x i32>, ptr addrspace(4) %address, align 4
  %load.2 = load <8 x i32>, ptr addrspace(4) %s10, align 4
  %icmp = icmp ne i32 %v4, 0
  br label %bb1

bb1:
  %phi = phi i1 [ %icmp, %entry ], [ false, %bb5 ]
  %phi.1 = phi float [ 0.0, %entry ], [ %fadd, %bb5 ]
  %phi.2 = phi i1 [ false, %entry ], [ %icmp.1, %bb5 ]
  %add = add i32 %v3, 1
  br i1 %phi.2, label %bb6, label %bb2

bb2:
  br i1 %phi, label %bb5, label %bb3

bb3:
  br i1 %phi, label %bb6, label %bb4

bb4:
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  br label %bb5

bb5:
  %fadd = fadd float %phi.1, %phi.1
  %icmp.1 = icmp ne i32 %v2, 0
  %icmp.2 = icmp ne i32 %s9, 0
  %select = select i1 %phi.2, half 0xH0000, half %s2
  store float %s5, ptr addrspace(1) %v0, align 4
  br i1 %icmp.2, label %bb1, label %bb6

bb6:
  %phi.3 = phi i32 [ %add, %bb1 ], [ %s4, %bb3 ], [ %s3, %bb5 ]
  %phi.4 = phi half [ %s1, %bb1 ], [ %s1, %bb3 ], [ %select, %bb5 ]
  store <8 x i32> %load, ptr addrspace(1) %v1, align 16
  store <4 x i32> %load.1, ptr addrspace(1) %s8, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v0, align 16
  store float %phi.1, ptr addrspace(1) %s7, align 4
  store i32 %phi.3, ptr addrspace(1) %v0, align 4
  store half %phi.4, ptr addrspace(1) %v0, align 2
  call void (ptr, i32, { float, i32, i32 }, { i32, float, float, i32 }, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.sl_f32i32i32s.sl_i32f32f32i32s(ptr %s6, i32 0, { float, i32, i32 } inreg zeroinitializer, { i32, float, float, i32 } zeroinitializer, i32 0)
  unreachable
}

declare void @llvm.amdgcn.cs.chain.p0.i32.sl_f32i32i32s.sl_i32f32f32i32s(ptr, i32, { float, i32, i32 }, { i32, float, float, i32 }, i32, ...)

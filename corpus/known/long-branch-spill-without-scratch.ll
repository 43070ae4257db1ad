; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-- -mcpu=gfx700 -O2 %s -o -

; With no SGPRs free, a long branch spills a pair through v2, which it saves in scratch. The frame is laid out by then:
; the shader asks for no scratch, and nothing sets the descriptor s[48:51] that buffer_store_dword v2 uses.
; The spill also lacks its waits, as in long-branch-spill-no-wait.
; pass: branch-relaxation
; releases: bad 24; good none; unchecked 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps { float, float, float, float, float } @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, i16 inreg %s2, i16 inreg %s3, ptr addrspace(1) inreg %s4, <4 x i32> inreg %s5, ptr addrspace(1) %v0, <4 x i32> inreg %s6) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="56" {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  %load = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 8
  %load.1 = load <2 x i32>, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 10
  %load.2 = load <2 x i32>, ptr addrspace(1) %address.1, align 4
  %address.2 = getelementptr i32, ptr addrspace(1) %s0, i32 12
  %load.3 = load <4 x i32>, ptr addrspace(1) %address.2, align 4
  %address.3 = getelementptr i32, ptr addrspace(1) %s0, i32 16
  %load.4 = load <2 x i32>, ptr addrspace(1) %address.3, align 4
  %address.4 = getelementptr i32, ptr addrspace(1) %s0, i32 18
  %load.5 = load <4 x i32>, ptr addrspace(1) %address.4, align 4
  %address.5 = getelementptr i32, ptr addrspace(1) %s0, i32 26
  %load.6 = load <4 x i32>, ptr addrspace(1) %address.5, align 4
  %address.6 = getelementptr i32, ptr addrspace(1) %s0, i32 30
  %load.7 = load <8 x i32>, ptr addrspace(1) %address.6, align 4
  %add = add i32 %s1, 1
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add.1, %bb1 ]
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  %add.1 = add i32 %phi, 1
  %icmp = icmp eq i32 %add.1, %add
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store <8 x i32> %load, ptr addrspace(1) %s4, align 16
  call void @llvm.amdgcn.raw.buffer.store.v2i32(<2 x i32> %load.1, <4 x i32> %s5, i32 %mbcnt.lo, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v2i32(<2 x i32> %load.2, <4 x i32> %s5, i32 %mbcnt.lo, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %load.3, <4 x i32> %s5, i32 %mbcnt.lo, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v2i32(<2 x i32> %load.4, <4 x i32> %s5, i32 %mbcnt.lo, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %load.5, <4 x i32> %s5, i32 %mbcnt.lo, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %load.6, <4 x i32> %s5, i32 %mbcnt.lo, i32 0, i32 0)
  store <8 x i32> %load.7, ptr addrspace(1) %v0, align 16
  store <4 x i32> %s6, ptr addrspace(1) %s4, align 16
  %bitcast = bitcast i32 %add to float
  %sext = sext i16 %s3 to i32
  %bitcast.1 = bitcast i32 %sext to float
  %insertvalue = insertvalue { float, float, float, float, float } zeroinitializer, float %bitcast, 0
  %insertvalue.1 = insertvalue { float, float, float, float, float } %insertvalue, float %bitcast.1, 1
  ret { float, float, float, float, float } %insertvalue.1
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v2i32(<2 x i32>, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x1012bd40c0
;   %s1 = 0x2003983700
;   %s2 = 0x5023d5ee80
;   %s3[0] = 0
;   %s3[1] = 0
;   %s3[2] = 0
;   %s3[3] = 0
;   %s4[0] = 0
;   %s4[1] = 0
;   %s4[2] = 0
;   %s4[3] = 0
;   %s5[0] = 0
;   %s5[1] = 0
;   %v0 = 0x603e58b280

; LLVM 22 -O0 with amdgpu-num-sgpr: the SGPR pair kept for copies of EXEC (s_or_saveexec_b64 s[50:51], -1)
; lies inside the scratch descriptor s[48:51], so spills use a broken descriptor.
; shows: miscompile

define amdgpu_vs void @main(ptr addrspace(4) inreg %s0, ptr addrspace(1) inreg %s1, ptr addrspace(1) inreg %s2, <4 x i32> inreg %s3, <4 x i32> inreg %s4, <2 x i32> inreg %s5, ptr %v0) "amdgpu-num-sgpr"="56" {
entry:
  %load = load <2 x i32>, ptr addrspace(4) %s0, align 4
  %load.1 = load <4 x i32>, ptr addrspace(4) %s0, align 4
  %load.2 = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %load.3 = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %load.4 = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %atomicrmw = atomicrmw or ptr addrspace(1) %s1, i32 1 syncscope("wavefront") monotonic
  %address = getelementptr i32, ptr %v0, i32 1
  %cmpxchg = cmpxchg ptr %address, i32 0, i32 0 syncscope("workgroup") monotonic monotonic
  store <2 x i32> %load, ptr addrspace(1) %s2, align 8
  store <4 x i32> %load.1, ptr addrspace(1) %s2, align 16
  store <4 x i32> %s4, ptr addrspace(1) %s2, align 16
  store <2 x i32> %s5, ptr addrspace(1) %s2, align 8
  store <8 x i32> %load.2, ptr addrspace(1) %s2, align 16
  store <4 x i32> %s3, ptr addrspace(1) %s2, align 16
  store <8 x i32> %load.3, ptr addrspace(1) %s2, align 16
  store <8 x i32> %load.4, ptr addrspace(1) %s2, align 16
  ret void
}

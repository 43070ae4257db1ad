; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: block=256,1,1 memory=0xa2a
;   %s0 = 0x1032265680
;   %s1 = 0*64, 1*64, 2*64, 3
;   %s2 = 0x1032265e80
;   %v0 = 0x1032265880
;   %v1 = 0+1*64, 0+1*64, 0+1*64, 0+1*64
;   %v2 = 0x1032265f80+4*64, 0x1032265f80+4*64, 0x1032265f80+4*64, 0x1032265f80+4*64

; The same, with the data in global memory.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2, ptr addrspace(1) %v0, i32 %v1, ptr addrspace(1) %v2) "amdgpu-flat-work-group-size"="1,256" {
entry:
  %mul = mul i32 %s1, 64
  %add = add i32 %mul, %v1
  %address = getelementptr <2 x i32>, ptr addrspace(1) %s0, i32 %add
  store i32 0, ptr addrspace(1) %address, align 8
  %address.1 = getelementptr i32, ptr addrspace(1) %s2, i32 %add
  fence syncscope("agent") release
  store atomic i32 493710669, ptr addrspace(1) %address.1 syncscope("workgroup") monotonic, align 4
  br label %bb1

bb1:
  %load = load atomic i32, ptr addrspace(1) %v2 monotonic, align 4
  %icmp = icmp eq i32 %load, 493710669
  br i1 %icmp, label %bb2, label %bb1

bb2:
  fence syncscope("workgroup") acq_rel
  %load.1 = load i32, ptr addrspace(1) %v0, align 8
  %bitcast = bitcast i32 %load.1 to float
  ret float %bitcast
}

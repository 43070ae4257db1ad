; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O1 %s -o -
; entry: @main
; input: exec=0x80 memory=0x131f
;   %s0 = 0
;   %s1 = 0x8000027fac7fffffff000000303867f600
;   %s2 = 1
;   %v0 = 0xb0225b4840

; Likely the same cause: after the demote, a value is kept across the call in a VGPR that the callee
; overwrites.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(7) inreg %s1, i32 inreg %s2, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s2, 0
  call void @llvm.amdgcn.wqm.demote(i1 %icmp)
  %load = load i32, ptr addrspace(7) %s1, align 4
  call amdgpu_gfx void @callee1(ptr addrspace(1) %v0) convergent
  store i32 %load, ptr addrspace(7) %s1, align 4
  ret void
}

define internal amdgpu_gfx void @callee1(ptr addrspace(1) %v0) convergent {
entry:
  store i32 0, ptr addrspace(1) %v0, align 4
  ret void
}

declare void @llvm.amdgcn.wqm.demote(i1)

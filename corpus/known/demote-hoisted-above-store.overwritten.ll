; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 %s | llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O0 -o -
; entry: @main
; input: exec=0x2 memory=0x5b2
;   %v0 = 0xb03e78d5c0

; A store before a demote is deleted because a later one overwrites it, though a demoted lane never makes that one.
; pass: dse
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 3
  store float 0.0, ptr addrspace(1) %address, align 4
  call void @llvm.amdgcn.wqm.demote(i1 false)
  %address.1 = getelementptr i32, ptr addrspace(1) %v0, i32 3
  store i32 0, ptr addrspace(1) %address.1, align 4
  ret void
}

declare void @llvm.amdgcn.wqm.demote(i1)

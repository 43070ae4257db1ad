; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x40000000000 memory=0x0
;   %s0 = 0x1006ba6d80
;   %v0 = 0xd01993dec0
;   %v1 = 0

; Across a divergent branch.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) %v0, i32 %v1) "amdgpu-num-sgpr"="48" {
entry:
  %load = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %load.1 = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %load.2 = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %load.3 = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  store <8 x i32> %load, ptr addrspace(1) %v0, align 16
  store <2 x i32> zeroinitializer, ptr addrspace(1) %v0, align 8
  store <8 x i32> %load.1, ptr addrspace(1) %v0, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v0, align 16
  store <8 x i32> %load.3, ptr addrspace(1) %v0, align 16
  ret void
}

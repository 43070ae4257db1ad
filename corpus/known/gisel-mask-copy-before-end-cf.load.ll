; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x902998dc80
;   %v0 = 0
;   %s2 = 0
;   %v1 = 0x30048f1bc0

; The lost value was loaded in the loop.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 %v0, i32 inreg %s2, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %load = load i32, ptr addrspace(1) %v1, align 8
  %icmp = icmp ne i32 %s2, 0
  %icmp.1 = icmp ne i32 %v0, %v0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  store i32 %load, ptr addrspace(1) %s1, align 8
  %zext = zext i1 %icmp to i32
  %bitcast = bitcast i32 %zext to float
  ret float %bitcast
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %s0 = 0
;   %s1 = 1
;   %s2 = 0
;   %v0 = 0x60000002

; The combiner adds the freeze when it turns a select of i1 into an or.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s2, 0
  %icmp.1 = icmp ne i32 %s1, 0
  %select = select i1 %icmp, i1 %icmp, i1 %icmp.1
  store i1 %select, ptr addrspace(1) %v0, align 1
  ret void
}

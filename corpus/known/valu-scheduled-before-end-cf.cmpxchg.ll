; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0
;   %s1 = 0x1013cf0592
;   %s2 = 0
;   %v0 = 0x60000001

; The loop is that of a 16-bit cmpxchg.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %cmpxchg = cmpxchg ptr addrspace(1) %s1, i16 0, i16 0 syncscope("workgroup") monotonic monotonic
  %icmp = icmp eq i32 %s0, 0
  %icmp.1 = icmp ne i32 %s2, 0
  %or = or i1 %icmp, %icmp.1
  %select = select i1 %icmp.1, i1 %icmp, i1 %or
  store i1 %select, ptr addrspace(1) %v0, align 1
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x8014edf600
;   %s2 = 0
;   %s3 = 1
;   %s4 = 0x100

; The scheduler puts another writer of SCC between the compare and its select.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 inreg %s3, ptr addrspace(3) inreg %s4) {
entry:
  %add = add i32 %s0, 1
  %icmp = icmp ne i32 %s3, 0
  %icmp.1 = icmp ne i32 %s2, 0
  %add.1 = add i1 %icmp, %icmp.1
  %select = select i1 %add.1, i32 %s0, i32 %add
  %select.1 = select i1 %icmp, i32 0, i32 %select
  store i32 %select.1, ptr addrspace(3) %s4, align 4
  store i32 %select, ptr addrspace(1) %s1, align 4
  ret void
}

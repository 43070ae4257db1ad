; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O3 %s -o -
; entry: @main
; input: exec=0x20000000 memory=0x0
;   %s0 = 0xda788f6d
;   %v0 = 0x6000001d

; On i8.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %trunc = trunc i32 %s0 to i8
  %ctlz = call i8 @llvm.ctlz.i8(i8 %trunc, i1 true)
  %icmp = icmp eq i8 %trunc, 0
  %select = select i1 %icmp, i8 -1, i8 %ctlz
  store i8 %select, ptr addrspace(1) %v0, align 1
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1)

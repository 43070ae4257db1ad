; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O3 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0x60000000
;   %s1 = 1

; On i17.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %trunc = trunc i32 %s1 to i17
  %ctlz = call i17 @llvm.ctlz.i17(i17 %trunc, i1 true)
  %icmp = icmp eq i17 %trunc, 0
  %select = select i1 %icmp, i17 -1, i17 %ctlz
  store i17 %select, ptr addrspace(1) %s0, align 4
  ret void
}

declare i17 @llvm.ctlz.i17(i17, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x40196941c0

; The callee selects on the argument.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %call = call <4 x i64> @callee1(i32 inreg 1, ptr addrspace(1) %s0) convergent
  ret void
}

define internal <4 x i64> @callee1(i32 inreg %s0, ptr addrspace(1) %v0) convergent {
entry:
  %icmp = icmp eq i32 0, %s0
  %select = select i1 %icmp, i32 0, i32 1
  store i32 %select, ptr addrspace(1) %v0, align 4
  ret <4 x i64> zeroinitializer
}

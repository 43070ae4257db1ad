; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -O1 %s -o -

; On i64, with the truncation merged into a store.
; shows: fatal-error

define amdgpu_kernel void @main(i64 %s0, ptr addrspace(1) %s1) {
entry:
  %ctlz = call i64 @llvm.ctlz.i64(i64 %s0, i1 true)
  %icmp = icmp eq i64 %s0, 0
  %select = select i1 %icmp, i64 -1, i64 %ctlz
  store i64 %select, ptr addrspace(1) %s1, align 8
  ret void
}

declare i64 @llvm.ctlz.i64(i64, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -O2 %s -o -

; With cttz on i128, llc faults.
; releases: bad 22; good 23-24
; shows: signal

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %icmp = icmp ne i32 %s1, 0
  %sext = sext i1 %icmp to i128
  %cttz = call i128 @llvm.cttz.i128(i128 %sext, i1 true)
  %icmp.1 = icmp eq i128 %sext, 0
  %select = select i1 %icmp.1, i128 -1, i128 %cttz
  store i128 %select, ptr addrspace(1) %s0, align 16
  ret void
}

declare i128 @llvm.cttz.i128(i128, i1)

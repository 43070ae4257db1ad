; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 -O1 %s -o -

; The condition is a 64-bit compare, on which LLVM 23 still branches through VCC.
; releases: bad 22-23; good 24
; shows: vccz-smem

@lookup = internal addrspace(4) constant [2 x i32] [i32 1, i32 2], align 4

define amdgpu_gs void @main(i64 inreg %s0, i64 inreg %s1, ptr addrspace(1) %v0) {
entry:
  %load = load i32, ptr addrspace(4) @lookup, align 4
  %icmp = icmp sge i64 %s0, %s1
  store i32 %load, ptr addrspace(1) %v0, align 4
  br i1 %icmp, label %bb1, label %bb2

bb1:
  store i32 0, ptr addrspace(1) %v0, align 4
  br label %bb2

bb2:
  ret void
}

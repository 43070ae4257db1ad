; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -

; On i64 the 32-bit result is "truncated" to 64 bits, which cannot be selected.
; releases: bad 22; good 23-24
; shows: fatal-error

define amdgpu_cs void @main(i64 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %ctlz = call i64 @llvm.ctlz.i64(i64 %s0, i1 true)
  %icmp = icmp eq i64 %s0, 0
  %select = select i1 %icmp, i64 -1, i64 %ctlz
  %add = add i64 %select, 1
  store i64 %add, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.ctlz.i64(i64, i1)

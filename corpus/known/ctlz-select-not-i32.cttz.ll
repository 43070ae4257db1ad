; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -

; With cttz on i64, whose result is "extended" to 32 bits.
; releases: bad 22; good 23-24
; shows: fatal-error

define amdgpu_ps void @main(i64 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %cttz = call i64 @llvm.cttz.i64(i64 %s0, i1 true)
  %icmp = icmp eq i64 %s0, 0
  %select = select i1 %icmp, i64 -1, i64 %cttz
  %and = and i64 %select, 1
  store i64 %and, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.cttz.i64(i64, i1)

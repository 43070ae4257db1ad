; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0x50029567c0
;   %v0 = 0x7ff0000000000001

; A compare of doubles.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, double %v0) {
entry:
  %fcmp = fcmp one double %v0, 0.0
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %fcmp)
  store i64 %ballot, ptr addrspace(1) %s0, align 8
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)

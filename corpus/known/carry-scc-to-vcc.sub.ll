; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x100be15340
;   %s1 = 0x300478a200
;   %v0[0] = 0
;   %v0[1] = 0
;   %v0[2] = 0
;   %v0[3] = 0

; With a borrow.
; releases: bad 22; good 23-24
; shows: miscompile machine-verifier

define amdgpu_hs void @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) inreg %s1, <4 x i32> %v0) {
entry:
  %load = load i128, ptr addrspace(1) %s0, align 16
  %bitcast = bitcast <4 x i32> %v0 to i128
  %and = and i128 -170141183460469231731687303715884105728, %bitcast
  %sub = sub i128 %and, %load
  store i128 %sub, ptr addrspace(1) %s1, align 16
  ret void
}

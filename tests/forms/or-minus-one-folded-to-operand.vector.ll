; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0[0] = 0
;   %v0[1] = 0
;   %v1 = 0x60000000

; With SelectionDAG, on a vector.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs void @main(<2 x i32> %v0, ptr addrspace(1) %v1) {
entry:
  %or = or <2 x i32> %v0, <i32 -2147483648, i32 -1>
  store <2 x i32> %or, ptr addrspace(1) %v1, align 8
  ret void
}

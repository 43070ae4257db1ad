; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -mattr=+wavefrontsize64 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0xd11a
;   %s0[1] = 0xb117
;   %s0[2] = 0x4000
;   %s0[3] = 0x5bf8
;   %v0 = 0x60000000

; In a shuffle.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs void @main(<4 x half> inreg %s0, ptr addrspace(1) %v0) {
entry:
  %shufflevector = shufflevector <4 x half> %s0, <4 x half> zeroinitializer, <3 x i32> <i32 1, i32 2, i32 0>
  store <3 x half> %shufflevector, ptr addrspace(1) %v0, align 8
  ret void
}

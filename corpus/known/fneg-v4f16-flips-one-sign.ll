; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x4007d9a380
;   %s1[0] = 0
;   %s1[1] = 0

; Only bit 63 is flipped: the constants of the high word get 0x80000000 rather than 0x80008000, and the low
; word is left alone. Likely the combine for fneg of a double that is built from two words takes any 64-bit
; type.
; pass: amdgpu-isel
; releases: bad 17-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, <2 x i32> inreg %s1) {
entry:
  %icmp = icmp eq <2 x i32> %s1, zeroinitializer
  %select = select <2 x i1> %icmp, <2 x i32> zeroinitializer, <2 x i32> <i32 -2147483648, i32 33521664>
  %bitcast = bitcast <2 x i32> %select to <4 x half>
  %fneg = fneg <4 x half> %bitcast
  store <4 x half> %fneg, ptr addrspace(1) %s0, align 8
  ret void
}

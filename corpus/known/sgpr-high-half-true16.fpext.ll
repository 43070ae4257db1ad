; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %s0[0] = 0x26
;   %s0[1] = 0x0
;   %v0 = 0x120320da6c0

; Both conversions read the low half.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(<2 x half> inreg %s0, ptr addrspace(1) %v0) {
entry:
  %fpext = fpext <2 x half> %s0 to <2 x float>
  store <2 x float> %fpext, ptr addrspace(1) %v0, align 8
  ret void
}

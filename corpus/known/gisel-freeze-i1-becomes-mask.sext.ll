; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x10 memory=0x0
;   %s0 = 1
;   %v0 = 0xa039c2bb00

; The mask is sign-extended from its lowest bit.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs float @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %icmp = icmp ne i32 %s0, 0
  %select = select i1 %icmp, i32 0, i32 1
  %freeze = freeze i1 %icmp
  store i32 %select, ptr addrspace(1) %v0, align 4
  %sext = sext i1 %freeze to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}

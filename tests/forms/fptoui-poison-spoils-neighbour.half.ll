; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0x60000008
;   %v1[0] = 0x0
;   %v1[1] = 0x0
;   %v1[2] = 0x0
;   %v1[3] = 0x0
;   %v1[4] = 0xda2a
;   %v1[5] = 0x5c

; From halves to bytes.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0, <6 x half> %v1) "InitialPSInputAddr"="65535" {
entry:
  %fptoui = fptoui <6 x half> %v1 to <6 x i8>
  store <6 x i8> %fptoui, ptr addrspace(1) %v0, align 8
  ret void
}

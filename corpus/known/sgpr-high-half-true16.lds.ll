; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0x4000
;   %s0[1] = 0x4200

; A uniform <2 x half> that is stored in bytes.
; releases: bad 22; good 23-24
; shows: miscompile

@shared.702d22 = internal addrspace(3) global [4114 x i8] undef, align 16

define amdgpu_cs float @main(<2 x half> inreg %s0) {
entry:
  store <2 x half> %s0, ptr addrspace(3) @shared.702d22, align 1
  %load = load i32, ptr addrspace(3) @shared.702d22, align 4
  %bitcast = bitcast i32 %load to float
  ret float %bitcast
}

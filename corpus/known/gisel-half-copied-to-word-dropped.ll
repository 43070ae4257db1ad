; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0[0] = 0x27
;   %v0[1] = 0x0

; With true16, the extension of a half is selected as a COPY from a 16-bit to a 32-bit VGPR. The low half of that
; copy is then taken for undefined, so ds_store_b8 v4, v0 and the shift before it read the low element for the high one.
; pass: instruction-select
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

@shared.9b55af = internal addrspace(3) global [4113 x i8] undef, align 16

define amdgpu_ps float @main(<2 x half> %v0) "InitialPSInputAddr"="65535" {
entry:
  store <2 x half> %v0, ptr addrspace(3) @shared.9b55af, align 1
  %load = load i32, ptr addrspace(3) @shared.9b55af, align 4
  %bitcast = bitcast i32 %load to float
  ret float %bitcast
}

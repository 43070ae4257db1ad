; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x1c7f
;   %v0 = 0xe0fffff600

; The sign-extending atomic load of 16 bits is selected as buffer_load_sbyte, where it needs
; buffer_load_sshort.
; pass: instruction-select
; releases: bad 20-23; good 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %load = load atomic i16, ptr addrspace(1) %v0 syncscope("singlethread") seq_cst, align 2
  %sext = sext i16 %load to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}

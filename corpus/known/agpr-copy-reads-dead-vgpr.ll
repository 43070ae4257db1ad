; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-amd-amdpal -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x80fffffff0

; On gfx908, a copy between AGPRs is changed to read the VGPR that v_accvgpr_write_b32 took the value from. The live
; range of that VGPR is not extended: v_mov_b32 v0, 0 reuses it before v_accvgpr_write_b32 a1, v0 reads it.
; pass: amdgpu-pre-ra-optimizations
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1) {
entry:
  %asm = call i32 asm "", "=a,0"(i32 -2147483138)
  store i32 %asm, ptr addrspace(1) %s1, align 4
  %asm.1 = call i32 asm "", "=a,0"(i32 -2147483138)
  %bitcast = bitcast i32 %asm.1 to float
  ret float %bitcast
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x22cc
;   %s0 = 0
;   %s1 = 0x4030016fac7fffffff000000603de9c5c0

; A 16-bit load through a buffer pointer.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_vs float @main(i32 inreg %s0, ptr addrspace(7) inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %address = getelementptr i32, ptr addrspace(7) %s1, i32 16
  %address.1 = getelementptr i32, ptr addrspace(7) %address, i32 1
  %load = load i16, ptr addrspace(7) %address.1, align 2
  %address.2 = getelementptr i8, ptr addrspace(7) %address, i32 5
  store i8 0, ptr addrspace(7) %address.2, align 1
  %sext = sext i16 %load to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}

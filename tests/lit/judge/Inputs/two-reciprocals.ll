; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x800000000 memory=0x0
;   %v0 = 0xffffff
;   %v1 = 0xc3efffffffffffff
;   %v2 = 0x202c02eb20
;   %v3 = 0x202c02eb00

define amdgpu_gs void @main(i32 %v0, double %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3) {
entry:
  %and = and i32 %v0, 8388607
  %udiv = udiv i32 8388606, %and
  %fdiv = fdiv double 0x43F0000000000000, %v1
  store i32 %udiv, ptr addrspace(1) %v2, align 4
  store double %fdiv, ptr addrspace(1) %v3, align 8
  ret void
}

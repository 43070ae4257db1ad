; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x200000000 memory=0x0
;   %s0 = 0xbfc45f306dc9c883
;   %v0 = 0x60000108

; With roundeven.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(double inreg %s0, ptr addrspace(1) %v0) {
entry:
  %roundeven = call double @llvm.roundeven.f64(double %s0)
  store double %roundeven, ptr addrspace(1) %v0, align 8
  ret void
}

declare double @llvm.roundeven.f64(double)

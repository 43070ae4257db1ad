; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x100
;   %v1 = 0x60000000

; A half, and no fneg in the IR.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(3) %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %load = load half, ptr addrspace(3) %v0, align 2
  %fcmp = fcmp ogt half %load, 0xHBC00
  %select = select i1 %fcmp, half %load, half 0xH3C00
  store half %select, ptr addrspace(1) %v1, align 2
  ret void
}

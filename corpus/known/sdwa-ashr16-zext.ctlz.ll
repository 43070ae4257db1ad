; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x10 memory=0x0
;   %v0 = 0xd3c1
;   %v1 = 0x60000008

; The user is a ctlz.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs void @main(i16 %v0, ptr addrspace(1) %v1) {
entry:
  %ashr = ashr i16 %v0, 8
  %ctlz = call i16 @llvm.ctlz.i16(i16 %ashr, i1 false)
  store i16 %ctlz, ptr addrspace(1) %v1, align 2
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)

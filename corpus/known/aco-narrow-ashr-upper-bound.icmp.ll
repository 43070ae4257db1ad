; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0xfffffe

; NIR takes the upper bound of a signed shift of 8 or 16 bits from that of an unsigned one, and so believes
; that the top bits are clear. Here the comparison becomes a constant.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  %trunc = trunc i32 %s0 to i8
  %ashr = ashr i8 %trunc, 1
  %icmp = icmp ult i8 %ashr, -95
  call void @llvm.amdgcn.kill(i1 %icmp)
  ret float 0.0
}

declare void @llvm.amdgcn.kill(i1)

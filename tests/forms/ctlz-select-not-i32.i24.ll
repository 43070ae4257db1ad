; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x2000000 memory=0x0
;   %s0 = 0xf7d000
;   %v0 = 0x60000064

; On i24.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %trunc = trunc i32 %s0 to i24
  %ctlz = call i24 @llvm.ctlz.i24(i24 %trunc, i1 true)
  %icmp = icmp eq i24 %trunc, 0
  %select = select i1 %icmp, i24 -1, i24 %ctlz
  store i24 %select, ptr addrspace(1) %v0, align 4
  ret void
}

declare i24 @llvm.ctlz.i24(i24, i1)

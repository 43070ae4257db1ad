; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 1
;   %v1 = 0x600000000002

; select(x == 0, -1, ctlz(x)) is folded into v_ffbh_u32 whatever the width of x. For i8, i16 or i24 the
; leading zeros of the extension are counted too.
; pass: amdgpu-isel
; releases: bad 13-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i16 %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %ctlz = call i16 @llvm.ctlz.i16(i16 %v0, i1 true)
  %icmp = icmp eq i16 %v0, 0
  %select = select i1 %icmp, i16 -1, i16 %ctlz
  store i16 %select, ptr addrspace(1) %v1, align 2
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)

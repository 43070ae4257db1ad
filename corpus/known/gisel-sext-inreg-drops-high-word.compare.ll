; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x100000000 memory=0x0
;   %s0 = 0xaf8f3516569b1b
;   %s1 = 0
;   %v0 = 0x60000020

; At -O0, where the high word does not stay in its register.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(i64 inreg %s0, i64 inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %shl = shl i64 %s0, 31
  %ashr = ashr i64 %shl, 31
  %icmp = icmp ule i64 %ashr, 244813135872
  %icmp.1 = icmp eq i64 %s1, 0
  %xor = xor i1 %icmp, %icmp.1
  store i1 %xor, ptr addrspace(1) %v0, align 1
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x301b562b00
;   %s1 = 0
;   %s2 = 1

; The mask comes from a 64-bit compare.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i33 %s1, i32 %s2) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = icmp slt i33 %s1, 1
  %xor = xor i1 %icmp, true
  %icmp.1 = icmp ne i32 %s2, 0
  %xor.1 = xor i1 %xor, %icmp.1
  %sext = sext i1 %xor.1 to i32
  store i32 %sext, ptr addrspace(1) %s0, align 4
  ret void
}

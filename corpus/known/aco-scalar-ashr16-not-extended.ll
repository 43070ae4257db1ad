; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1133
;   %s0 = 0
;   %s1 = 0x30fffffff0
;   %v0 = 1
;   %v1 = 0x60000000

; NIR has a signed shift of 16 bits. It becomes an s_ashr_i32 of the whole word, whose low half was not sign-
; extended.
; pass: ACO
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v0, 0
  br label %bb1

bb1:
  call void @llvm.amdgcn.kill(i1 %icmp)
  %load = load i32, ptr addrspace(1) %s1, align 4
  br i1 false, label %bb1, label %bb2

bb2:
  %trunc = trunc i32 %load to i16
  %ashr = ashr i16 %trunc, 1
  store i16 %ashr, ptr addrspace(1) %v1, align 2
  ret void
}

declare void @llvm.amdgcn.kill(i1)

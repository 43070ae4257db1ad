; wavefuzz case 1
; In a merged shader s5 is the wave's offset in scratch, even if an argument lies there. The bounds move with it.
; REQUIRES: llvm-22
; RUN: llc-22 -mtriple=amdgcn-- -mcpu=gfx900 %s -o %t.s
; RUN: wavefuzz check %s -mtriple=amdgcn-- -mcpu=gfx900 --asm %t.s
; RUN: sed -E 's/(buffer_(store|load)_dword.*offen)/\1 offset:2048/' %t.s > %t.beyond.s
; RUN: %exits 1 wavefuzz check %s -mtriple=amdgcn-- -mcpu=gfx900 --asm %t.beyond.s | FileCheck %s
; CHECK: a store beyond the scratch that the code asks for
; CHECK: %offset = 0x00010000

; input: exec=0xffffffffffffffff memory=0x1
;   %s0 = 0
;   %s1 = 0
;   %s2 = 0
;   %s3 = 0
;   %s4 = 0
;   %offset = 0x10000
;   %index = 3
define amdgpu_hs float @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 inreg %s3, i32 inreg %s4,
                             i32 inreg %offset, i32 %index) {
  %cells = alloca [64 x float], addrspace(5)
  %place = and i32 %index, 63
  %cell = getelementptr float, ptr addrspace(5) %cells, i32 %place
  store volatile float 1.0, ptr addrspace(5) %cell
  %value = load volatile float, ptr addrspace(5) %cell
  ret float %value
}

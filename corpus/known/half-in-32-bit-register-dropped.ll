; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x9034042300
;   %s1 = 0
;   %s2 = 0x0

; With true16, a uniform half that crosses blocks is moved to a 32-bit VGPR, which then stands for the lo16
; part in a REG_SEQUENCE. detect-dead-lanes takes that operand for unused, so the v_add_f16 and the insert
; vanish.
; pass: si-fix-sgpr-copies
; releases: bad 22-24; good 19-21
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, half inreg %s2) {
entry:
  br label %bb1

bb1:
  call void @llvm.amdgcn.s.setprio(i16 3)
  %writelane = call <4 x half> @llvm.amdgcn.writelane.v4f16(<4 x half> <half 0xH3C00, half 0xH3C00, half 0xH3C00, half 0xH3C00>, i32 0, <4 x half> zeroinitializer)
  %fadd = fadd half %s2, 0xH0000
  %insertelement = insertelement <4 x half> %writelane, half %fadd, i32 0
  store <4 x half> %insertelement, ptr addrspace(1) %s0, align 8
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

declare void @llvm.amdgcn.s.setprio(i16)
declare <4 x half> @llvm.amdgcn.writelane.v4f16(<4 x half>, i32, <4 x half>)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 %s -o -

; An i16 is loaded into the low half of a <2 x i16> before a loop, and used after it. The load is missing from the code:
; its result becomes a 32-bit register, which a REG_SEQUENCE takes for a 16-bit part, and is then found dead.
; pass: si-fix-sgpr-copies
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, i16 %v0) {
entry:
  %load = load i16, ptr addrspace(1) %s0, align 2
  %insertelement = insertelement <2 x i16> zeroinitializer, i16 %load, i32 0
  %insertelement.1 = insertelement <2 x i16> %insertelement, i16 %v0, i32 1
  br label %bb1

bb1:
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %bitcast = bitcast <2 x i16> %insertelement.1 to float
  ret float %bitcast
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1ade
;   %s0 = 0x102e2d2300
;   %s1 = 0x700bff97c0
;   %s2 = 0
;   %v0 = 0

; A REG_SEQUENCE takes a 32-bit register for its low half. That half is then taken for undefined, and the load that
; makes it is deleted.
; pass: detect-dead-lanes
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs void @main(ptr addrspace(1) inreg %s0, ptr addrspace(4) inreg %s1, i32 inreg %s2, i16 %v0) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb1 ]
  %load = load i16, ptr addrspace(4) %s1, align 2
  %insertelement = insertelement <2 x i16> zeroinitializer, i16 %load, i32 0
  %insertelement.1 = insertelement <2 x i16> %insertelement, i16 %v0, i32 1
  %bitcast = bitcast <2 x i16> %insertelement.1 to i32
  %add = add i32 %phi, %bitcast
  store i32 %add, ptr addrspace(1) %s0, align 4
  %icmp = icmp ne i32 %s2, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O0 %s -o -
; entry: @main
; input: exec=0xc00 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %s2 = 0
;   %s3 = 0
;   %s4 = 0
;   %s5 = 0
;   %s6 = 0
;   %s7 = 1
;   %s8 = 0
;   %s9 = 0.0
;   %s10 = 0.0
;   %s11 = 0
;   %s12 = 0
;   %s13 = 3
;   %s14 = 0
;   %v0 = 0
;   %v1 = 0*11, 1
;   %v2 = 0x300061ad68

; The second VGPR that holds spilled SGPRs gets its IMPLICIT_DEF in the header of a loop, though lanes of it
; are live around that loop. At -O0 it is then not reloaded there, and v_readlane_b32 s0, v6, 0 reads what the
; latch left in v6.
; pass: si-lower-sgpr-spills
; releases: bad 20-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs { float, float, float, float, float, float } @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 inreg %s3, i32 inreg %s4, i32 inreg %s5, i32 inreg %s6, i32 inreg %s7, i32 inreg %s8, float inreg %s9, float inreg %s10, i32 inreg %s11, i32 inreg %s12, i32 inreg %s13, i32 inreg %s14, i32 %v0, i32 %v1, ptr addrspace(1) %v2) {
entry:
  %icmp = icmp ne i32 %v1, 0
  br label %bb4

bb1:
  %phi = phi i32 [ 0, %bb4 ], [ %add, %bb1 ]
  %add = add i32 %phi, 0
  %icmp.1 = icmp ne i32 %s12, 0
  br i1 %icmp.1, label %bb1, label %bb8

bb2:
  %phi.1 = phi i1 [ false, %bb6 ], [ %xor, %bb5 ]
  %phi.2 = phi i32 [ 0, %bb6 ], [ 1, %bb5 ]
  %add.1 = add i32 %s2, 0
  br label %bb7

bb3:
  %add.2 = add i32 %s1, %s0
  %add.3 = add i32 %add.2, %s11
  %bitcast = bitcast i32 %add.3 to float
  %zext = zext i1 %icmp.2 to i32
  %bitcast.1 = bitcast i32 %zext to float
  %insertvalue = insertvalue { float, float, float, float, float, float } zeroinitializer, float %bitcast, 0
  %insertvalue.1 = insertvalue { float, float, float, float, float, float } %insertvalue, float %s10, 1
  %insertvalue.2 = insertvalue { float, float, float, float, float, float } %insertvalue.1, float %bitcast.1, 4
  %insertvalue.3 = insertvalue { float, float, float, float, float, float } %insertvalue.2, float %s9, 5
  %zext.1 = zext i1 %xor to i32
  store i32 %zext.1, ptr addrspace(1) %v2, align 4
  ret { float, float, float, float, float, float } %insertvalue.3

bb4:
  %phi.3 = phi i1 [ false, %entry ], [ %icmp.6, %bb8 ]
  %phi.4 = phi i32 [ 0, %entry ], [ %add.7, %bb8 ]
  %icmp.2 = icmp ne i32 %s7, 0
  br label %bb1

bb5:
  %icmp.3 = icmp eq i32 %phi.2, 0
  %xor = xor i1 %phi.1, %icmp.3
  %add.4 = add i32 %add.5, 1
  %icmp.4 = icmp eq i32 %add.4, 0
  br i1 %icmp.4, label %bb2, label %bb3

bb6:
  %add.5 = add i32 %v0, 0
  br label %bb2

bb7:
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %s14)
  %icmp.5 = icmp eq i32 %s6, %add.1
  %and = and i1 %icmp.5, %phi.3
  br i1 %and, label %bb7, label %bb5

bb8:
  %add.6 = add i32 %s4, %add
  store i32 %add.6, ptr addrspace(1) %v2, align 4
  %icmp.6 = icmp ne i32 %s3, 0
  %add.7 = add i32 %phi.4, 1
  %icmp.7 = icmp ne i32 %add.7, %s13
  %and.1 = and i1 %icmp.7, %icmp
  br i1 %and.1, label %bb4, label %bb6
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)

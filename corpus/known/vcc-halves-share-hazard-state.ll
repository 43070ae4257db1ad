; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x60000000
;   %s1 = 1
;   %s2 = 0x60001000
;   %s3 = 2
;   %v0 = 0xfffffffe
;   %v1 = 0x60002000
;   %v2 = 0x60003000
;   %v3 = 0x60004000
;   %v4 = 0x60005000
;   %v5 = 0x60006000

; In wave32 vcc_hi is an ordinary register, but the pass keeps one state for all of VCC. The v_cmp into vcc_lo
; replaces the record of s_add_co_i32 vcc_hi, so v_mov_b32 reads vcc_hi with no wait for sa_sdst.
; pass: amdgpu-wait-sgpr-hazards
; releases: bad 21-22; good 23-24
; found by: wavefuzz
; shows: sgpr-read-salu-write

define amdgpu_cs { float, float, float, float } @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2, i32 inreg %s3, <8 x i32> inreg %s4, <2 x i32> inreg %s5, i32 %v0, ptr addrspace(1) %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3, ptr addrspace(1) %v4, ptr addrspace(1) %v5) "amdgpu-num-sgpr"="48" {
entry:
  %load = load <2 x i32>, ptr addrspace(1) %s0, align 4
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 2
  %load.1 = load <8 x i32>, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 1
  %load.2 = load <8 x i32>, ptr addrspace(1) %address.1, align 4
  %load.3 = load <8 x i32>, ptr addrspace(1) %s0, align 4
  br label %bb1

bb1:
  %phi = phi i32 [ 1, %entry ], [ %add, %bb1 ]
  %phi.1 = phi i32 [ %s1, %entry ], [ %add.1, %bb1 ]
  %phi.2 = phi i32 [ %v0, %entry ], [ %add.2, %bb1 ]
  %add = add i32 %phi, %phi.1
  %add.1 = add i32 %phi.1, 1
  %add.2 = add i32 %phi.2, 1
  %icmp = icmp ne i32 %add.2, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store <2 x i32> %load, ptr addrspace(1) %s2, align 8
  store <8 x i32> %load.1, ptr addrspace(1) %v5, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v4, align 16
  store <2 x i32> %s5, ptr addrspace(1) %v3, align 8
  store <8 x i32> %load.3, ptr addrspace(1) %v2, align 16
  store <8 x i32> %s4, ptr addrspace(1) %v1, align 16
  %add.3 = add i32 %s3, %s1
  %bitcast = bitcast i32 %add.3 to float
  %bitcast.1 = bitcast i32 %phi to float
  %bitcast.2 = bitcast i32 %add.1 to float
  %insertvalue = insertvalue { float, float, float, float } undef, float %bitcast, 0
  %insertvalue.1 = insertvalue { float, float, float, float } %insertvalue, float %bitcast.1, 1
  %insertvalue.2 = insertvalue { float, float, float, float } %insertvalue.1, float %bitcast.2, 3
  ret { float, float, float, float } %insertvalue.2
}

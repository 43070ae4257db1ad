; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -

; A wait for va_sdst is moved to the end of its block, likely as no instruction there needs it. It lands between
; MSG_DEALLOC_VGPRS and s_endpgm, which must be adjacent.
; pass: amdgpu-wait-sgpr-hazards
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: dealloc-vgprs-last

define amdgpu_vs void @main(ptr addrspace(4) inreg %s0, i32 inreg %s1, <2 x i32> inreg %s2, <2 x i32> inreg %s3, <2 x float> inreg %s4, ptr addrspace(7) inreg %s5, i32 inreg %s6, i32 inreg %s7, i32 %v0, float %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3, i32 %v4, i32 %v5, i32 %v6, i32 %v7, <2 x float> %v8, ptr addrspace(1) %v9, ptr addrspace(1) %v10) "amdgpu-num-sgpr"="56" {
entry:
  %inttoptr = inttoptr i32 256 to ptr addrspace(3)
  %load = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %address = getelementptr i32, ptr addrspace(4) %s0, i32 8
  %load.1 = load <4 x i32>, ptr addrspace(4) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(4) %s0, i32 12
  %load.2 = load <4 x i32>, ptr addrspace(4) %address.1, align 4
  %address.2 = getelementptr i32, ptr addrspace(4) %s0, i32 16
  %load.3 = load <4 x i32>, ptr addrspace(4) %address.2, align 4
  %address.3 = getelementptr i32, ptr addrspace(4) %s0, i32 20
  %load.4 = load <8 x i32>, ptr addrspace(4) %address.3, align 4
  %address.4 = getelementptr i32, ptr addrspace(4) %s0, i32 28
  %load.5 = load <4 x i32>, ptr addrspace(4) %address.4, align 4
  %address.5 = getelementptr i32, ptr addrspace(4) %s0, i32 32
  %load.6 = load <2 x i32>, ptr addrspace(4) %address.5, align 4
  %address.6 = getelementptr i32, ptr addrspace(4) %s0, i32 34
  %load.7 = load <4 x i32>, ptr addrspace(4) %address.6, align 4
  %address.7 = getelementptr i32, ptr addrspace(4) %s0, i32 38
  %load.8 = load <2 x i32>, ptr addrspace(4) %address.7, align 4
  %address.8 = getelementptr i32, ptr addrspace(3) %inttoptr, i32 6
  %load.9 = load <2 x float>, ptr addrspace(3) %address.8, align 8
  %address.9 = getelementptr i32, ptr addrspace(3) %inttoptr, i32 6
  %load.10 = load <2 x float>, ptr addrspace(3) %address.9, align 8
  %icmp = icmp uge <2 x i32> %s2, %s3
  %select = select <2 x i1> %icmp, <2 x float> %s4, <2 x float> <float 0x40788C2EE0000000, float 0x40788C2EE0000000>
  br label %bb1

bb1:
  %phi = phi i32 [ %s1, %entry ], [ %sub, %bb1 ]
  %sub = sub i32 %phi, 1
  %icmp.1 = icmp sgt i32 %sub, 0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  %and = and i32 %sub, 2147483647
  %add = add i32 %s1, %and
  %icmp.2 = icmp ne i32 %s7, 0
  %load.11 = load <2 x float>, ptr addrspace(4) %s0, align 8
  br label %bb3

bb3:
  %cmpxchg = cmpxchg weak ptr addrspace(1) %v3, i32 %phi, i32 %v4 acq_rel monotonic
  %extractvalue = extractvalue { i32, i1 } %cmpxchg, 1
  %load.12 = load i32, ptr addrspace(3) %inttoptr, align 4
  %select.1 = select i1 %icmp.2, i32 %load.12, i32 %v5
  %cmpxchg.1 = cmpxchg ptr addrspace(3) %inttoptr, i32 %select.1, i32 2147450880 syncscope("singlethread") seq_cst monotonic
  %extractvalue.1 = extractvalue { i32, i1 } %cmpxchg.1, 1
  %insertelement = insertelement <4 x i32> <i32 1, i32 1, i32 1, i32 1>, i32 0, i32 1
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %add)
  %insertelement.1 = insertelement <4 x i32> %insertelement, i32 %readfirstlane, i32 2
  %insertelement.2 = insertelement <4 x i32> %insertelement.1, i32 0, i32 3
  %insertelement.3 = insertelement <4 x i32> zeroinitializer, i32 %s1, i32 1
  %insertelement.4 = insertelement <4 x i32> %insertelement.3, i32 %sub, i32 3
  %icmp.3 = icmp sgt <4 x i32> %insertelement.2, %insertelement.4
  %bitcast = bitcast <4 x i1> %icmp.3 to i4
  %zext = zext i4 %bitcast to i32
  %and.1 = and i32 %zext, 3
  br label %bb4

bb4:
  %phi.1 = phi i1 [ false, %bb3 ], [ %and.2, %bb4 ]
  store float 0.0, ptr addrspace(7) %s5, align 4
  %and.2 = and i1 %phi.1, %extractvalue.1
  %icmp.4 = icmp sle i32 %v7, %and.1
  br i1 %icmp.4, label %bb4, label %bb5

bb5:
  %icmp.5 = icmp ne i32 %s6, 0
  br i1 %icmp.5, label %bb3, label %bb6

bb6:
  %address.10 = getelementptr i32, ptr addrspace(1) %v2, i32 4
  store <8 x i32> %load, ptr addrspace(1) %address.10, align 16
  %address.11 = getelementptr i32, ptr addrspace(1) %v2, i32 12
  store <4 x i32> %load.1, ptr addrspace(1) %address.11, align 16
  %address.12 = getelementptr i32, ptr addrspace(1) %v2, i32 1024
  store <4 x i32> %load.2, ptr addrspace(1) %address.12, align 16
  %address.13 = getelementptr i32, ptr addrspace(1) %v2, i32 1028
  store <4 x i32> %load.3, ptr addrspace(1) %address.13, align 16
  %address.14 = getelementptr i32, ptr addrspace(1) %v2, i32 1032
  store <8 x i32> %load.4, ptr addrspace(1) %address.14, align 16
  %address.15 = getelementptr i32, ptr addrspace(1) %v2, i32 2048
  store <4 x i32> %load.5, ptr addrspace(1) %address.15, align 16
  %address.16 = getelementptr i32, ptr addrspace(1) %v2, i32 2052
  store <2 x i32> %load.6, ptr addrspace(1) %address.16, align 8
  store <4 x i32> %load.7, ptr addrspace(1) %v2, align 16
  %address.17 = getelementptr i32, ptr addrspace(1) %v2, i32 2060
  store <2 x i32> %load.8, ptr addrspace(1) %address.17, align 8
  %address.18 = getelementptr i32, ptr addrspace(1) %v2, i32 2062
  store <2 x float> %load.9, ptr addrspace(1) %address.18, align 8
  %address.19 = getelementptr i32, ptr addrspace(1) %v2, i32 3072
  store <2 x float> %load.10, ptr addrspace(1) %address.19, align 8
  %address.20 = getelementptr i32, ptr addrspace(1) %v2, i32 3074
  store <2 x float> %select, ptr addrspace(1) %address.20, align 8
  %address.21 = getelementptr i32, ptr addrspace(1) %v2, i32 3076
  store float 1.0, ptr addrspace(1) %address.21, align 4
  %address.22 = getelementptr i32, ptr addrspace(1) %v2, i32 3077
  store float 1.0, ptr addrspace(1) %address.22, align 4
  %address.23 = getelementptr i32, ptr addrspace(1) %v2, i32 3078
  store i32 %v0, ptr addrspace(1) %address.23, align 4
  %address.24 = getelementptr i32, ptr addrspace(1) %v2, i32 3079
  store float %v1, ptr addrspace(1) %address.24, align 4
  %address.25 = getelementptr i32, ptr addrspace(1) %v2, i32 3080
  store i32 %phi, ptr addrspace(1) %address.25, align 4
  %address.26 = getelementptr i32, ptr addrspace(1) %v2, i32 3081
  store i32 %phi, ptr addrspace(1) %address.26, align 4
  %address.27 = getelementptr i32, ptr addrspace(1) %v2, i32 3082
  store <2 x float> %v8, ptr addrspace(1) %address.27, align 8
  %address.28 = getelementptr i32, ptr addrspace(1) %v2, i32 3084
  store i32 %and, ptr addrspace(1) %address.28, align 4
  %address.29 = getelementptr i32, ptr addrspace(1) %v2, i32 3085
  store i32 %add, ptr addrspace(1) %address.29, align 4
  %address.30 = getelementptr i32, ptr addrspace(1) %v2, i32 3086
  store <2 x float> %load.11, ptr addrspace(1) %address.30, align 8
  %address.31 = getelementptr i32, ptr addrspace(1) %v2, i32 4096
  store float 0.0, ptr addrspace(1) %address.31, align 4
  %address.32 = getelementptr i32, ptr addrspace(1) %v2, i32 4097
  store i32 %v4, ptr addrspace(1) %address.32, align 4
  %zext.1 = zext i1 %extractvalue to i32
  %address.33 = getelementptr i32, ptr addrspace(1) %v2, i32 4098
  store i32 %zext.1, ptr addrspace(1) %address.33, align 4
  %address.34 = getelementptr i32, ptr addrspace(1) %v2, i32 4099
  store i32 %select.1, ptr addrspace(1) %address.34, align 4
  %address.35 = getelementptr i32, ptr addrspace(1) %v2, i32 4100
  store <4 x i32> %insertelement.2, ptr addrspace(1) %address.35, align 16
  store <4 x i32> %insertelement.4, ptr addrspace(1) %v2, align 16
  store i32 %zext, ptr addrspace(1) %v9, align 4
  %address.36 = getelementptr i32, ptr addrspace(1) %v2, i32 4109
  store i32 %and.1, ptr addrspace(1) %address.36, align 4
  %select.2 = select i1 %and.2, i32 -1794088789, i32 1794088788
  store i32 %select.2, ptr addrspace(1) %v10, align 4
  store i32 %v6, ptr addrspace(1) %v2, align 4
  ret void
}

declare i32 @llvm.amdgcn.readfirstlane(i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -O2 %s -o -
; The other way round: s_and_b32 vcc_hi replaces the record of a v_cmp into vcc_lo, whose reader gets no wait for va_vcc.
; releases: bad 24; good 22-23
; shows: sgpr-read-valu-write

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i16 inreg %s2, i32 inreg %s3, i32 inreg %s4, ptr addrspace(1) inreg %s5, ptr addrspace(1) inreg %s6, i32 inreg %s7, ptr addrspace(1) inreg %s8, i32 inreg %s9, i16 inreg %s10, i32 %v0, i16 %v1, ptr addrspace(1) %v2, i32 %v3, i32 %v4, i32 %v5, ptr addrspace(1) %v6, ptr addrspace(1) %v7, ptr addrspace(1) %v8, i32 %v9, ptr addrspace(1) %v10) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="56" {
entry:
  %load = load <2 x i32>, ptr addrspace(1) %s1, align 4
  %address = getelementptr i32, ptr addrspace(1) %s1, i32 2
  %load.1 = load <4 x i32>, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s1, i32 6
  %load.2 = load <2 x i32>, ptr addrspace(1) %address.1, align 4
  %address.2 = getelementptr i32, ptr addrspace(1) %s1, i32 8
  %load.3 = load <8 x i32>, ptr addrspace(1) %address.2, align 4
  %load.4 = load <2 x i32>, ptr addrspace(1) %s8, align 4
  %address.3 = getelementptr i32, ptr addrspace(1) %s1, i32 18
  %load.5 = load <8 x i32>, ptr addrspace(1) %address.3, align 4
  %address.4 = getelementptr i32, ptr addrspace(1) %s1, i32 26
  %load.6 = load <4 x i32>, ptr addrspace(1) %address.4, align 4
  %address.5 = getelementptr i32, ptr addrspace(1) %s1, i32 30
  %load.7 = load <4 x i32>, ptr addrspace(1) %address.5, align 4
  %address.6 = getelementptr i32, ptr addrspace(1) %s1, i32 34
  %load.8 = load <2 x i32>, ptr addrspace(1) %address.6, align 4
  %load.9 = load <2 x i32>, ptr addrspace(1) %s1, align 4
  %address.7 = getelementptr i32, ptr addrspace(1) %s1, i32 38
  %load.10 = load <2 x i32>, ptr addrspace(1) %address.7, align 4
  %uadd.with.overflow = call { i16, i1 } @llvm.uadd.with.overflow.i16(i16 %s2, i16 1)
  %extractvalue = extractvalue { i16, i1 } %uadd.with.overflow, 0
  %uitofp = uitofp i16 %extractvalue to float
  %trunc = trunc i32 %s3 to i8
  %icmp = icmp eq i8 %trunc, 0
  %select = select i1 %icmp, i8 1, i8 %trunc
  %urem = urem i8 -2, %select
  %smul.with.overflow = call { i16, i1 } @llvm.smul.with.overflow.i16(i16 %extractvalue, i16 %s10)
  %extractvalue.1 = extractvalue { i16, i1 } %smul.with.overflow, 1
  %fcmp = fcmp ogt float %uitofp, 646.0
  %uadd.with.overflow.1 = call { i16, i1 } @llvm.uadd.with.overflow.i16(i16 %s2, i16 %v1)
  %extractvalue.2 = extractvalue { i16, i1 } %uadd.with.overflow.1, 1
  %address.8 = getelementptr inbounds i16, ptr addrspace(1) %v2, i32 %v5
  store i16 %s2, ptr addrspace(1) %address.8, align 2
  %trunc.1 = trunc i32 %v9 to i8
  %scmp = call i8 @llvm.scmp.i8.i8(i8 %select, i8 %trunc.1)
  %sitofp = sitofp i8 %urem to float
  %powi = call float @llvm.powi.f32.i32(float %sitofp, i32 %s9)
  %scmp.1 = call i8 @llvm.scmp.i8.i8(i8 1, i8 %scmp)
  %trunc.2 = trunc i32 %s7 to i8
  %trunc.3 = trunc i32 %s4 to i8
  %icmp.1 = icmp eq i8 %trunc.3, 0
  %select.1 = select i1 %icmp.1, i8 1, i8 %trunc.3
  %urem.1 = urem i8 %trunc.2, %select.1
  %trunc.4 = trunc i32 %v3 to i8
  %lshr = lshr i8 %trunc.4, 1
  %trunc.5 = trunc i32 %v4 to i8
  %urem.2 = urem i8 %lshr, %trunc.5
  %usub.with.overflow = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %scmp.1, i8 %urem.2)
  %extractvalue.3 = extractvalue { i8, i1 } %usub.with.overflow, 1
  %address.9 = getelementptr i32, ptr addrspace(1) %s5, i32 2
  store <2 x i32> %load, ptr addrspace(1) %address.9, align 8
  %address.10 = getelementptr i32, ptr addrspace(1) %s5, i32 4
  store <4 x i32> %load.1, ptr addrspace(1) %address.10, align 16
  store <2 x i32> %load.2, ptr addrspace(1) %s5, align 8
  %address.11 = getelementptr i32, ptr addrspace(1) %s5, i32 1024
  store <8 x i32> %load.3, ptr addrspace(1) %address.11, align 16
  %address.12 = getelementptr i32, ptr addrspace(1) %s5, i32 1032
  store <2 x i32> %load.4, ptr addrspace(1) %address.12, align 8
  %address.13 = getelementptr i32, ptr addrspace(1) %s5, i32 2048
  store <8 x i32> %load.5, ptr addrspace(1) %address.13, align 16
  %address.14 = getelementptr i32, ptr addrspace(1) %s5, i32 2056
  store <4 x i32> %load.6, ptr addrspace(1) %address.14, align 16
  %address.15 = getelementptr i32, ptr addrspace(1) %s5, i32 2060
  store <4 x i32> %load.7, ptr addrspace(1) %address.15, align 16
  %address.16 = getelementptr i32, ptr addrspace(1) %s5, i32 3072
  store <2 x i32> %load.8, ptr addrspace(1) %address.16, align 8
  store <2 x i32> %load.9, ptr addrspace(1) %s5, align 8
  %address.17 = getelementptr i32, ptr addrspace(1) %s5, i32 3076
  store <2 x i32> %load.10, ptr addrspace(1) %address.17, align 8
  store i16 %s10, ptr addrspace(1) %v10, align 2
  %select.2 = select i1 %extractvalue.1, i32 -1972664940, i32 1972664939
  store i32 %select.2, ptr addrspace(1) %s5, align 4
  %sext = sext i1 %fcmp to i32
  store i32 %sext, ptr addrspace(1) %v8, align 4
  %zext = zext i1 %extractvalue.2 to i32
  store i32 %zext, ptr addrspace(1) %v7, align 4
  store float %powi, ptr addrspace(1) %v6, align 4
  %address.18 = getelementptr i32, ptr addrspace(1) %s5, i32 4098
  store i32 0, ptr addrspace(1) %address.18, align 4
  %address.19 = getelementptr i32, ptr addrspace(1) %s5, i32 4099
  store i32 %v0, ptr addrspace(1) %address.19, align 4
  %sext.1 = sext i8 %urem.1 to i32
  %address.20 = getelementptr i32, ptr addrspace(1) %s5, i32 4100
  store i32 %sext.1, ptr addrspace(1) %address.20, align 4
  %sext.2 = sext i1 %extractvalue.3 to i32
  store i32 %sext.2, ptr addrspace(1) %s6, align 4
  ret void
}

declare { i16, i1 } @llvm.uadd.with.overflow.i16(i16, i16)
declare { i16, i1 } @llvm.smul.with.overflow.i16(i16, i16)
declare i8 @llvm.scmp.i8.i8(i8, i8)
declare float @llvm.powi.f32.i32(float, i32)
declare { i8, i1 } @llvm.usub.with.overflow.i8(i8, i8)

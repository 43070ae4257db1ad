; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -O2 %s -o -

; Under high register pressure ACO divides by 0. By its machine code, the divisor is a number of waves.
; pass: ACO
; releases: Mesa bad 26; unchecked 22
; says: signal 8 (Floating point exception)
; found by: wavefuzz
; shows: signal

@tile.3257ff = internal addrspace(3) global [96 x i32] undef, align 16
@shared.a37bdf = internal addrspace(3) global [6149 x i8] undef, align 16

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, i32 inreg %s2, ptr addrspace(1) inreg %s3, i32 inreg %s4, ptr addrspace(1) inreg %s5, ptr addrspace(1) inreg %s6, ptr addrspace(1) inreg %s7, ptr addrspace(1) inreg %s8, i32 %v0, i32 %v1, i16 %v2) "amdgpu-flat-work-group-size"="96,96" denormal_fpenv(float: preservesign) {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %mul = mul i32 %mbcnt.lo, 16
  %address = getelementptr i32, ptr addrspace(3) @shared.a37bdf, i32 %mul
  %address.1 = getelementptr i32, ptr addrspace(1) %s3, i32 %mbcnt.lo
  %address.2 = getelementptr i32, ptr addrspace(1) %s5, i32 %mbcnt.lo
  %address.3 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.4 = getelementptr i32, ptr addrspace(4) %address.3, i32 8
  %load = load volatile <16 x i32>, ptr addrspace(4) %address.4, align 4
  %address.5 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.6 = getelementptr i32, ptr addrspace(4) %address.5, i32 24
  %load.1 = load volatile <16 x i32>, ptr addrspace(4) %address.6, align 4
  %address.7 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.8 = getelementptr i32, ptr addrspace(4) %address.7, i32 40
  %load.2 = load volatile <8 x i32>, ptr addrspace(4) %address.8, align 4
  %address.9 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.10 = getelementptr i32, ptr addrspace(4) %address.9, i32 48
  %load.3 = load volatile <4 x i32>, ptr addrspace(4) %address.10, align 4
  %address.11 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.12 = getelementptr i32, ptr addrspace(4) %address.11, i32 52
  %load.4 = load volatile <4 x i32>, ptr addrspace(4) %address.12, align 4
  %address.13 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.14 = getelementptr i32, ptr addrspace(4) %address.13, i32 56
  %load.5 = load volatile <8 x i32>, ptr addrspace(4) %address.14, align 4
  %address.15 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.16 = getelementptr i32, ptr addrspace(4) %address.15, i32 64
  %load.6 = load volatile <4 x i32>, ptr addrspace(4) %address.16, align 4
  %address.17 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.18 = getelementptr i32, ptr addrspace(4) %address.17, i32 68
  %load.7 = load volatile <4 x i32>, ptr addrspace(4) %address.18, align 4
  %address.19 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.20 = getelementptr i32, ptr addrspace(4) %address.19, i32 72
  %load.8 = load volatile <8 x i32>, ptr addrspace(4) %address.20, align 4
  %address.21 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.22 = getelementptr i32, ptr addrspace(4) %address.21, i32 80
  %load.9 = load volatile <8 x i32>, ptr addrspace(4) %address.22, align 4
  %address.23 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.24 = getelementptr i32, ptr addrspace(4) %address.23, i32 88
  %load.10 = load volatile <4 x i32>, ptr addrspace(4) %address.24, align 4
  %address.25 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.26 = getelementptr i32, ptr addrspace(4) %address.25, i32 92
  %load.11 = load volatile <8 x i32>, ptr addrspace(4) %address.26, align 4
  %address.27 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.28 = getelementptr i32, ptr addrspace(4) %address.27, i32 100
  %load.12 = load volatile <16 x i32>, ptr addrspace(4) %address.28, align 4
  %address.29 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.30 = getelementptr i32, ptr addrspace(4) %address.29, i32 116
  %load.13 = load volatile <16 x i32>, ptr addrspace(4) %address.30, align 4
  %address.31 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.32 = getelementptr i32, ptr addrspace(4) %address.31, i32 132
  %load.14 = load volatile <8 x i32>, ptr addrspace(4) %address.32, align 4
  %address.33 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.34 = getelementptr i32, ptr addrspace(4) %address.33, i32 140
  %load.15 = load volatile <4 x i32>, ptr addrspace(4) %address.34, align 4
  %address.35 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.36 = getelementptr i32, ptr addrspace(4) %address.35, i32 144
  %load.16 = load volatile <8 x i32>, ptr addrspace(4) %address.36, align 4
  %address.37 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.38 = getelementptr i32, ptr addrspace(4) %address.37, i32 152
  %load.17 = load volatile <16 x i32>, ptr addrspace(4) %address.38, align 4
  %address.39 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.40 = getelementptr i32, ptr addrspace(4) %address.39, i32 168
  %load.18 = load volatile <16 x i32>, ptr addrspace(4) %address.40, align 4
  %address.41 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.42 = getelementptr i32, ptr addrspace(4) %address.41, i32 184
  %load.19 = load volatile <16 x i32>, ptr addrspace(4) %address.42, align 4
  %address.43 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.44 = getelementptr i32, ptr addrspace(4) %address.43, i32 200
  %load.20 = load volatile <16 x i32>, ptr addrspace(4) %address.44, align 4
  %address.45 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.46 = getelementptr i32, ptr addrspace(4) %address.45, i32 216
  %load.21 = load volatile <4 x i32>, ptr addrspace(4) %address.46, align 4
  %address.47 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.48 = getelementptr i32, ptr addrspace(4) %address.47, i32 220
  %load.22 = load volatile <16 x i32>, ptr addrspace(4) %address.48, align 4
  %address.49 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.50 = getelementptr i32, ptr addrspace(4) %address.49, i32 236
  %load.23 = load volatile <4 x i32>, ptr addrspace(4) %address.50, align 4
  %address.51 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %address.52 = getelementptr i32, ptr addrspace(4) %address.51, i32 240
  %load.24 = load volatile <4 x i32>, ptr addrspace(4) %address.52, align 4
  %address.53 = getelementptr i32, ptr addrspace(4) %s1, i32 %mbcnt.lo
  %load.25 = load volatile <8 x i32>, ptr addrspace(4) %address.53, align 4
  %sub = sub i32 95, %mbcnt.lo
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %add = add i32 %phi, %sub
  %cmpxchg = cmpxchg ptr addrspace(1) %address.1, i32 %add, i32 %v0 syncscope("agent") monotonic monotonic
  %wave.reduce.sub = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 %v1, i32 0)
  %add.1 = add i32 %wave.reduce.sub, %mbcnt.lo
  %address.54 = getelementptr i32, ptr addrspace(3) @tile.3257ff, i32 %mbcnt.lo
  store i32 %add.1, ptr addrspace(3) %address.54, align 4
  %readlane = call i16 @llvm.amdgcn.readlane.i16(i16 %v2, i32 %s4)
  %icmp = icmp uge i16 %readlane, 127
  %load.26 = load i32, ptr addrspace(3) %address, align 4
  %select = select i1 %icmp, i32 %load.26, i32 %v0
  %cmpxchg.1 = cmpxchg ptr addrspace(3) %address, i32 %select, i32 %load.26 syncscope("agent") monotonic monotonic
  %icmp.1 = icmp ult i32 0, %s2
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  %address.55 = getelementptr i32, ptr addrspace(1) %address.2, i32 1024
  store <16 x i32> %load, ptr addrspace(1) %address.55, align 16
  %address.56 = getelementptr i32, ptr addrspace(1) %address.2, i32 2048
  store <16 x i32> %load.1, ptr addrspace(1) %address.56, align 16
  %address.57 = getelementptr i32, ptr addrspace(1) %address.2, i32 3072
  store <8 x i32> %load.2, ptr addrspace(1) %address.57, align 16
  %address.58 = getelementptr i32, ptr addrspace(1) %address.2, i32 3080
  store <4 x i32> %load.3, ptr addrspace(1) %address.58, align 16
  %address.59 = getelementptr i32, ptr addrspace(1) %address.2, i32 3084
  store <4 x i32> %load.4, ptr addrspace(1) %address.59, align 16
  %address.60 = getelementptr i32, ptr addrspace(1) %address.2, i32 4096
  store <8 x i32> %load.5, ptr addrspace(1) %address.60, align 16
  %address.61 = getelementptr i32, ptr addrspace(1) %address.2, i32 4104
  store <4 x i32> %load.6, ptr addrspace(1) %address.61, align 16
  %address.62 = getelementptr i32, ptr addrspace(1) %address.2, i32 4108
  store <4 x i32> %load.7, ptr addrspace(1) %address.62, align 16
  %address.63 = getelementptr i32, ptr addrspace(1) %address.2, i32 5120
  store <8 x i32> %load.8, ptr addrspace(1) %address.63, align 16
  %address.64 = getelementptr i32, ptr addrspace(1) %address.2, i32 5128
  store <8 x i32> %load.9, ptr addrspace(1) %address.64, align 16
  %address.65 = getelementptr i32, ptr addrspace(1) %address.2, i32 6144
  store <4 x i32> %load.10, ptr addrspace(1) %address.65, align 16
  %address.66 = getelementptr i32, ptr addrspace(1) %address.2, i32 6148
  store <8 x i32> %load.11, ptr addrspace(1) %address.66, align 16
  %address.67 = getelementptr i32, ptr addrspace(1) %address.2, i32 7168
  store <16 x i32> %load.12, ptr addrspace(1) %address.67, align 16
  %address.68 = getelementptr i32, ptr addrspace(1) %address.2, i32 8192
  store <16 x i32> %load.13, ptr addrspace(1) %address.68, align 16
  %address.69 = getelementptr i32, ptr addrspace(1) %address.2, i32 9216
  store <8 x i32> %load.14, ptr addrspace(1) %address.69, align 16
  %address.70 = getelementptr i32, ptr addrspace(1) %address.2, i32 9224
  store <4 x i32> %load.15, ptr addrspace(1) %address.70, align 16
  %address.71 = getelementptr i32, ptr addrspace(1) %address.2, i32 10240
  store <8 x i32> %load.16, ptr addrspace(1) %address.71, align 16
  %address.72 = getelementptr i32, ptr addrspace(1) %address.2, i32 11264
  store <16 x i32> %load.17, ptr addrspace(1) %address.72, align 16
  %address.73 = getelementptr i32, ptr addrspace(1) %address.2, i32 12288
  store <16 x i32> %load.18, ptr addrspace(1) %address.73, align 16
  %address.74 = getelementptr i32, ptr addrspace(1) %address.2, i32 13312
  store <16 x i32> %load.19, ptr addrspace(1) %address.74, align 16
  %address.75 = getelementptr i32, ptr addrspace(1) %address.2, i32 14336
  store <16 x i32> %load.20, ptr addrspace(1) %address.75, align 16
  %address.76 = getelementptr i32, ptr addrspace(1) %address.2, i32 15360
  store <4 x i32> %load.21, ptr addrspace(1) %address.76, align 16
  store <16 x i32> %load.22, ptr addrspace(1) %s8, align 16
  store <4 x i32> %load.23, ptr addrspace(1) %s7, align 16
  store <4 x i32> %load.24, ptr addrspace(1) %s6, align 16
  store <8 x i32> %load.25, ptr addrspace(1) %address.2, align 16
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.wave.reduce.sub.i32(i32, i32)
declare i16 @llvm.amdgcn.readlane.i16(i16, i32)

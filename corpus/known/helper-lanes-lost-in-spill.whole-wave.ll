; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O2 %s -o -
; entry: @main
; input: exec=0x800000 memory=0x0
;   %s0 = 0x10293e6140
;   %s1 = 0x5020896580
;   %s2[0] = 0x0
;   %s2[1] = 0x0
;   %s2[2] = 0x0
;   %s2[3] = 0x0
;   %s2[4] = 0x0
;   %s2[5] = 0x0
;   %s2[6] = 0x0
;   %s2[7] = 0x0
;   %v0 = 0
;   %v1 = 0x70378fab00
;   %v2 = 0
;   %v3 = 0x70378fbb00
;   %v4[0] = 0
;   %v4[1] = 0
;   %v4[2] = 0
;   %v4[3] = 0
;   %v4[4] = 0
;   %v4[5] = 0
;   %v4[6] = 0
;   %v4[7] = 0

; A reload lands in whole-wave mode, and overwrites inactive lanes of v9 that a chain function must keep.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_cs_chain void @main(ptr addrspace(1) inreg %s0, ptr inreg %s1, <8 x bfloat> inreg %s2, i32 %v0, ptr addrspace(1) %v1, i64 %v2, ptr addrspace(1) %v3, <8 x i32> %v4) "amdgpu-num-vgpr"="28" {
entry:
  %load = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %wave.reduce.umin = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %v0, i32 1)
  %cvt.scalef32.sr.pk8.fp4.bf16 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk8.fp4.bf16(<8 x bfloat> %s2, i32 %wave.reduce.umin, float 0.0)
  store <8 x i32> %load, ptr addrspace(1) %v1, align 16
  store <8 x i32> %v4, ptr addrspace(1) %v3, align 16
  %wave.reduce.sub = call i64 @llvm.amdgcn.wave.reduce.sub.i64(i64 %v2, i32 0)
  %insertvalue = insertvalue { i32, i64, i32 } zeroinitializer, i64 %wave.reduce.sub, 1
  store i32 %cvt.scalef32.sr.pk8.fp4.bf16, ptr addrspace(1) %v1, align 4
  call void (ptr, i32, { i32, i64, i32 }, { i32, i32, i64, i64 }, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.sl_i32i64i32s.sl_i32i32i64i64s(ptr %s1, i32 0, { i32, i64, i32 } inreg %insertvalue, { i32, i32, i64, i64 } zeroinitializer, i32 0)
  unreachable
}

declare i32 @llvm.amdgcn.wave.reduce.umin.i32(i32, i32)
declare i32 @llvm.amdgcn.cvt.scalef32.sr.pk8.fp4.bf16(<8 x bfloat>, i32, float)
declare i64 @llvm.amdgcn.wave.reduce.sub.i64(i64, i32)
declare void @llvm.amdgcn.cs.chain.p0.i32.sl_i32i64i32s.sl_i32i32i64i64s(ptr, i32, { i32, i64, i32 }, { i32, i32, i64, i64 }, i32, ...)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x60000000

; A uniform 64-bit (1 << x) - 1 becomes s_bfm_b64, which has no form for the VALU. When x is in a VGPR, as after a
; buffer load, the instruction keeps that VGPR: v2 is encoded as s2.
; pass: si-fix-sgpr-copies
; releases: bad 24; good 23; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0) {
entry:
  %raw.buffer.load = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> <i32 153093504, i32 1040, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  %insertelement = insertelement <6 x i32> zeroinitializer, i32 %raw.buffer.load, i32 0
  %bitcast = bitcast <6 x i32> %insertelement to <3 x i64>
  %shl = shl <3 x i64> <i64 1, i64 1, i64 1>, %bitcast
  %sub = sub <3 x i64> %shl, <i64 1, i64 1, i64 1>
  store <3 x i64> %sub, ptr addrspace(1) %v0, align 32
  ret void
}

declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)

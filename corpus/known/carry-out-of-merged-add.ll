; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %v0 = 0xdd8f7e0f
;   %v1 = 0x60000000

; The high word is (x + C) + 0 + carry. The two additions are merged into one v_addc_co_u32 of x, C and the
; carry, although its carry out is used, and that now includes the wrap of x + C.
; pass: amdgpu-isel
; releases: bad 22; good 20-21, 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, i64 inreg %s1, i32 %v0, ptr addrspace(1) %v1) {
entry:
  %sadd.with.overflow = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %v0, i32 -1048506877)
  %extractvalue = extractvalue { i32, i1 } %sadd.with.overflow, 0
  %zext = zext i32 %extractvalue to i64
  %shl = shl i64 %zext, 32
  %zext.1 = zext i32 %s0 to i64
  %add = add i64 %shl, %zext.1
  %lshr = lshr i64 %s1, 48
  %uadd.with.overflow = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %add, i64 %lshr)
  %extractvalue.1 = extractvalue { i64, i1 } %uadd.with.overflow, 1
  store i1 %extractvalue.1, ptr addrspace(1) %v1, align 1
  ret void
}

declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O0 -global-isel %s -o -

; The mask of cs.chain is the same in all lanes, but the compiler takes it for divergent. It is copied from its VGPR
; to an SGPR with no v_readfirstlane_b32. Likely call lowering only constrains its class.
; pass: irtranslator
; releases: bad 22, 24; good none; unchecked 23
; says: illegal VGPR to SGPR copy | illegal copy from vector register to SGPR: COPY [Eliminate PHI nodes for register allocation]
; found by: wavefuzz
; shows: compiler-error machine-verifier

define amdgpu_cs_chain void @main(ptr inreg %s0) {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  call void (ptr, i32, { i64, i64, i32 }, { <2 x i32>, i64, <2 x i32>, i64, i64 }, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.sl_i64i64i32s.sl_v2i32i64v2i32i64i64s(ptr %s0, i32 %mbcnt.lo, { i64, i64, i32 } inreg zeroinitializer, { <2 x i32>, i64, <2 x i32>, i64, i64 } zeroinitializer, i32 0)
  unreachable
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.cs.chain.p0.i32.sl_i64i64i32s.sl_v2i32i64v2i32i64i64s(ptr, i32, { i64, i64, i32 }, { <2 x i32>, i64, <2 x i32>, i64, i64 }, i32, ...)

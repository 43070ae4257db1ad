; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %v0 = 0x202b9f6b20
;   %v1 = 0x202b9f6b08
;   %v2 = 0

; The result of the DPP moves and the phi of 9 << 32 share a constant 0, and are coalesced into one pair.
; v_mov_b32 v6, v5 then runs in whole-wave mode, and overwrites the 9 in the lanes that branch around it.
; pass: register-coalescer
; releases: bad 13-19, 21-23; good 20, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0, ptr addrspace(1) %v1, i32 %v2) {
entry:
  %icmp = icmp ne i32 %v2, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %update.dpp = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 0, i32 320, i32 7, i32 15, i1 true)
  %strict.wwm = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %update.dpp)
  br label %bb2

bb2:
  %phi = phi i64 [ 0, %entry ], [ %strict.wwm, %bb1 ]
  %phi.1 = phi i64 [ 38654705664, %entry ], [ 0, %bb1 ]
  store i64 %phi, ptr addrspace(1) %v1, align 8
  store i64 %phi.1, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)
declare i64 @llvm.amdgcn.strict.wwm.i64(i64)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0 = 0xa006560f80

; A DPP move is folded into v_bfe_i32 and deleted, though a REG_SEQUENCE also uses it. That use becomes undef, and
; the store of the pair reads it.
; pass: gcn-dpp-combine
; releases: bad 22-24; good none
; upstream: https://github.com/llvm/llvm-project/pull/217902
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) %v0) {
entry:
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 0, i32 321, i32 15, i32 15, i1 true)
  %trunc = trunc i32 %update.dpp to i8
  %sext = sext i8 %trunc to i32
  store i32 %sext, ptr addrspace(1) %v0, align 4
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 1
  store i32 %update.dpp, ptr addrspace(1) %address, align 4
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

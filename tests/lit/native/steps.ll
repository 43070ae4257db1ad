; RUN: wavefuzz compile %s --backend native -mcpu=gfx900 --print-after uniformity | FileCheck %s --check-prefix=UNIFORMITY
; RUN: wavefuzz compile %s --backend native -mcpu=gfx900 --print-after legalise | FileCheck %s --check-prefix=LEGALISE
; RUN: wavefuzz compile %s --backend native -mcpu=gfx900 | FileCheck %s --check-prefix=FINAL
; RUN: %exits 2 wavefuzz compile %s --backend native --print-after nothing 2>&1 | FileCheck %s --check-prefix=BAD

; UNIFORMITY: block entry, scalar branch
; UNIFORMITY: uniform %sum
; UNIFORMITY: block then
; UNIFORMITY: divergent %mixed

; LEGALISE: s_sendmsg sendmsg(MSG_INTERRUPT) ; with m0 = %s{{[0-9]+}}

; FINAL:      s_add_u32 [[SUM:s[0-9]+]], s0, 3
; FINAL-NEXT: s_cmp_lt_u32 [[SUM]], 9
; FINAL-NEXT: s_cbranch_scc0
; FINAL-NEXT: v_add_u32_e32 v0, [[SUM]], v0

; BAD: no pass 'nothing'; it has uniformity, select,
define amdgpu_gs void @main(i32 inreg %s, i32 %v) {
entry:
  %sum = add i32 %s, 3
  %small = icmp ult i32 %sum, 9
  br i1 %small, label %then, label %end
then:
  %mixed = add i32 %v, %sum
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %mixed)
  br label %end
end:
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)

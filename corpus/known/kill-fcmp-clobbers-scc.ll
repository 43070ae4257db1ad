; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x100000000 memory=0x1b72
;   %s0 = 0x60fffffff0
;   %s1 = 1
;   %v0 = 0.0

; SI_KILL_F32_COND_IMM_TERMINATOR is not declared to write SCC, so it stands between s_cmp_eq_u32 and
; s_cbranch_scc1. It becomes s_andn2_b64, which does.
; pass: si-wqm
; releases: bad 20-23; good 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, float %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = icmp ne i32 %s1, 0
  %fcmp = fcmp oge float %v0, 0.0
  call void @llvm.amdgcn.kill(i1 %fcmp)
  br i1 %icmp, label %bb1, label %bb2

bb1:
  store i32 0, ptr addrspace(1) %s0, align 4
  br label %bb2

bb2:
  ret float 0.0
}

declare void @llvm.amdgcn.kill(i1)

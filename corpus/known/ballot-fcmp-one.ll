; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xffc00001
;   %v1 = 0x600000000000

; ballot(fcmp one) becomes v_cmp_neq_f32, which is true for a NaN; it should be v_cmp_lg_f32. The AMDGPUsetcc
; patterns map COND_ONE to V_CMP_NEQ.
; pass: amdgpu-isel
; releases: bad 11-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(float %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %fcmp = fcmp one float %v0, 0.0
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %fcmp)
  store i64 %ballot, ptr addrspace(1) %v1, align 8
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O0 %s -o -

; S_FMAC_F16 becomes V_FMAC_F16 because one factor is in a VGPR, but the addend, which is tied to the result,
; stays in an SGPR. The code that comes out is right.
; pass: si-fix-sgpr-copies
; releases: bad 18-23; good 24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs void @main(half inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2) {
entry:
  %icmp = icmp ne i32 %s2, 0
  %select = select i1 %icmp, half 0xH0000, half %s0
  %fma = call half @llvm.fma.f16(half %s0, half %select, half %s0)
  store half %fma, ptr addrspace(1) %s1, align 2
  ret void
}

declare half @llvm.fma.f16(half, half, half)

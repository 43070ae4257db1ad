; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -O2 %s -o -

; A DPP move is folded into fma.legacy, which gives V_FMAC_LEGACY_F32_e64_dpp. That has no encoding on this chip, and
; the printer stops.
; pass: gcn-dpp-combine
; releases: bad 22-24; good none
; says: Unsupported instruction : <MCInst N <MCOperand Reg:N> <MCOperand Reg:N> <MCOperand Imm:N> <MCOperand Reg:N> <MCOperand Imm:N> <MCOperand Reg:N> <MCOperand Imm:N> <MCOperand Reg:N> <MCOperand Imm:N> <MCOperand Imm:N> <MCOperand Imm:N> <MCOperand Imm:N> <MCOperand Imm:N> <MCOperand Imm:N>> [AMDGPU Assembly Printer]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps float @main(i32 inreg %s0, float inreg %s1, float %v0) "InitialPSInputAddr"="65535" {
entry:
  %update.dpp = call float @llvm.amdgcn.update.dpp.f32(float 0.0, float 0.0, i32 360, i32 15, i32 15, i1 true)
  %fma.legacy = call float @llvm.amdgcn.fma.legacy(float %s1, float %update.dpp, float %v0)
  ret float %fma.legacy
}

declare float @llvm.amdgcn.update.dpp.f32(float, float, i32, i32, i32, i1)
declare float @llvm.amdgcn.fma.legacy(float, float, float)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x60000000

; A uniform fptrunc.round becomes s_cvt_f16_f32 even if its operand is in a VGPR, and is never moved to the VALU.
; The encoding then names an SGPR that nothing has set.
; pass: si-fix-sgpr-copies
; releases: bad 23-24; good 22
; says: Illegal virtual register for instruction: FPTRUNC_ROUND_F16_F32_SALU_PSEUDO [Instruction Selection]
; found by: wavefuzz
; shows: miscompile machine-verifier

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %exp2 = call float @llvm.amdgcn.exp2.f32(float 0.0)
  %fptrunc.round = call half @llvm.fptrunc.round.f16.f32(float %exp2, metadata !"round.downward")
  store half %fptrunc.round, ptr addrspace(1) %v0, align 2
  ret void
}

declare float @llvm.amdgcn.exp2.f32(float)
declare half @llvm.fptrunc.round.f16.f32(float, metadata)

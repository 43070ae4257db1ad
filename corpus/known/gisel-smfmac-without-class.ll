; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 -global-isel %s -o -

; Selecting an SMFMAC gives its registers no class, so a sum that passes from one to the next stays generic.
; pass: instruction-select
; releases: bad 22-24; good none
; says: Generic virtual register invalid in a Selected function: V_SMFMAC_F32_16X16X128_BF8_FP8 [InstructionSelect]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0) {
entry:
  %first = call <4 x float> @llvm.amdgcn.smfmac.f32.16x16x128.bf8.fp8(<4 x i32> zeroinitializer, <8 x i32> zeroinitializer, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %second = call <4 x float> @llvm.amdgcn.smfmac.f32.16x16x128.bf8.fp8(<4 x i32> zeroinitializer, <8 x i32> zeroinitializer, <4 x float> %first, i32 0, i32 0, i32 0)
  store <4 x float> %second, ptr addrspace(1) %s0, align 16
  ret void
}

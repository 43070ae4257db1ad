; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 -global-isel %s -o -

; The readfirstlane for the writelane gives its source a register class in place of its bank. Likely the
; expansion of G_AMDGPU_MAD_U64_U32 looks only at the bank: it makes a scalar G_MUL of VGPRs, and llc stops at
; the illegal copy.
; pass: regbankselect
; releases: bad 16-22; good 12-15, 23-24
; found by: wavefuzz
; shows: compiler-error machine-verifier

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, float inreg %s1) {
entry:
  %fptoui = fptoui float %s1 to i32
  %writelane = call i32 @llvm.amdgcn.writelane(i32 %fptoui, i32 0, i32 0)
  %zext = zext i32 %fptoui to i64
  %mul = mul i64 -4647714815446351872, %zext
  store i64 %mul, ptr addrspace(1) %s0, align 8
  store i32 %writelane, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)

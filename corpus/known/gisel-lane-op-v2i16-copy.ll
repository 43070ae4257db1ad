; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel %s -o -

; With true16, the <2 x i16> operand of a writelane is copied into a VGPR of type s32, which the machine
; verifier rejects.
; pass: regbankselect
; releases: bad 19-22; good 23-24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %writelane = call <2 x i16> @llvm.amdgcn.writelane.v2i16(<2 x i16> zeroinitializer, i32 0, <2 x i16> zeroinitializer)
  store <2 x i16> %writelane, ptr addrspace(1) %s0, align 4
  ret void
}

declare <2 x i16> @llvm.amdgcn.writelane.v2i16(<2 x i16>, i32, <2 x i16>)

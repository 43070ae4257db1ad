; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O1 %s -o -

; s_add_i32 rewrites s7, which a VALU read as a carry, and gets its wait for sa_sdst. That wait is then merged
; into a later one, past the s_addc_u32 that reads s7 in the bundle of s_getpc_b64. Without the bundle, the pass
; puts the wait before that read.
; pass: amdgpu-wait-sgpr-hazards
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: mask-write

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, <4 x float> inreg %s1, i32 %v0, i32 %v1, <4 x half> %v2) "InitialPSInputAddr"="65535" {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %mbcnt.lo
  %call = call amdgpu_gfx <4 x float> @callee1(<16 x i32> zeroinitializer, <8 x i32> zeroinitializer, i32 %v0, ptr addrspace(1) %address, i32 %v1, <4 x float> %s1, <4 x half> %v2, float 0x37D66D5000000000) convergent
  store <4 x float> %call, ptr addrspace(1) %address, align 16
  ret void
}

define internal amdgpu_gfx <4 x float> @callee1(<16 x i32> %v0, <8 x i32> %v1, i32 %v2, ptr addrspace(1) %v3, i32 %v4, <4 x float> %v5, <4 x half> %v6, float %v7) {
entry:
  ret <4 x float> zeroinitializer
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)

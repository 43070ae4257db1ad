; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 -global-isel %s -o -

; Likely the same cause: folding a negation into v_med3_f16 looks through the copies to VGPRs.
; releases: bad 22; good 24; unchecked 23
; shows: const-bus

define amdgpu_ps void @main(i32 inreg %s0, half inreg %s1, half inreg %s2, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fmed3 = call half @llvm.amdgcn.fmed3.f16(half %s1, half %s1, half %s2)
  %fneg = fneg half %fmed3
  store half %fneg, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.amdgcn.fmed3.f16(half, half, half)

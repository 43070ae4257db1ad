; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-amd-amdpal -mcpu=gfx906 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x10000214e94
;   %s2 = 1
;   %v0 = 0x10000214e80

; One path to the last block leaves the rounding downward, and the other resets it. Only the bit for upward is then
; set, so on the first path the conversion rounds towards zero.
; pass: si-mode-register
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %fptrunc.round = call half @llvm.fptrunc.round.f16.f32(float 0x4001413960000000, metadata !"round.upward")
  %fptrunc.round.1 = call half @llvm.fptrunc.round.f16.f32(float 0.0, metadata !"round.downward")
  %icmp = icmp ne i32 %s2, 0
  br i1 %icmp, label %bb2, label %bb1

bb1:
  %fadd = fadd half 0xH0000, %fptrunc.round.1
  store half %fadd, ptr addrspace(1) %v0, align 2
  br label %bb2

bb2:
  store half %fptrunc.round, ptr addrspace(1) %s1, align 2
  store half %fptrunc.round.1, ptr addrspace(1) %v0, align 2
  ret float 0.0
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)

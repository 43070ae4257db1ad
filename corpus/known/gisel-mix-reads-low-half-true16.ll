; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -mattr=+wavefrontsize64 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x20 memory=0x0
;   %v0[0] = 0x400
;   %v0[1] = 0x7e01
;   %v1 = 0x60000028

; With true16, the extension of the high element of a <2 x half> is folded into v_fma_mix_f32 with no op_sel,
; so both results use the low element. Likely the matcher looks through the G_UNMERGE_VALUES without asking
; which result it came by.
; pass: instruction-select
; releases: bad 21-22; good 15-20, 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(<2 x half> %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %fpext = fpext <2 x half> %v0 to <2 x float>
  %fmuladd = call <2 x float> @llvm.fmuladd.v2f32(<2 x float> zeroinitializer, <2 x float> %fpext, <2 x float> zeroinitializer)
  store <2 x float> %fmuladd, ptr addrspace(1) %v1, align 8
  ret void
}

declare <2 x float> @llvm.fmuladd.v2f32(<2 x float>, <2 x float>, <2 x float>)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O2 -global-isel %s -o -

; A splat is folded into v_pk_add_f32 as an inline constant, without the op_sel_hi:[1,0] that SelectionDAG gives it.
; The high element then adds the constant's high word, 0. This is arguable: that is how the chips treat packed
; 16-bit constants, but no manual says it of floats, and AMD's emulator rocjitsu repeats the constant.
; pass: si-fold-operands
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(<4 x float> inreg %s0, ptr addrspace(1) %v0) {
entry:
  %fadd = fadd <4 x float> %s0, <float 4.0, float 4.0, float 4.0, float 4.0>
  store <4 x float> %fadd, ptr addrspace(1) %v0, align 16
  ret void
}

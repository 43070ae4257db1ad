; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0xb43c09b0
;   %v1 = 0x60000004

; ashr by 24 is folded into v_add_f16_sdwa as src0_sel:BYTE_3. A float operand has no sext modifier, so the
; copies of the sign are lost.
; pass: si-peephole-sdwa
; releases: bad 19-24; good 10-18
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %ashr = ashr i32 %v0, 24
  %bitcast = bitcast i32 %ashr to <2 x half>
  %fadd = fadd <2 x half> %bitcast, zeroinitializer
  store <2 x half> %fadd, ptr addrspace(1) %v1, align 4
  ret void
}

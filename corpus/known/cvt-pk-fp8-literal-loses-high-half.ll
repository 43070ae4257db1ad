; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-amd-amdpal -mcpu=gfx1170 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x60000000

; The constant is cut to its low 16 bits, though op_sel picks the high ones.
; pass: si-fold-operands
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %cvt.pk.f32.fp8 = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 -615329841, i1 true)
  store <2 x float> %cvt.pk.f32.fp8, ptr addrspace(1) %v0, align 8
  ret void
}

declare <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32, i1)

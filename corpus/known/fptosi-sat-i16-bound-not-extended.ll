; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0.0
;   %v0 = 0x60000000

; The result of v_cvt_i32_f32 is clamped by v_med3_i32 with a lower bound of 0x8000, where -32768 is
; 0xffff8000. Every result is therefore 0x7fff or 0x8000.
; pass: amdgpu-isel
; releases: bad 23; good 19, 22, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(float inreg %s0, ptr addrspace(1) %v0) {
entry:
  %fptosi.sat = call i16 @llvm.fptosi.sat.i16.f32(float %s0)
  store i16 %fptosi.sat, ptr addrspace(1) %v0, align 2
  ret void
}

declare i16 @llvm.fptosi.sat.i16.f32(float)

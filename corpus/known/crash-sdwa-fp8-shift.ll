; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -

; cvt.f32.fp8 of an upper byte is already an SDWA instruction, and folding a shift of its result into it faults.
; Likely the pass sets a dst_sel that it lacks.
; pass: si-peephole-sdwa
; releases: bad 22-24; good none
; says: fault [SI Peephole SDWA]
; found by: wavefuzz
; shows: signal

define amdgpu_cs float @main() {
entry:
  %cvt.f32.fp8 = call float @llvm.amdgcn.cvt.f32.fp8(i32 0, i32 2)
  %bitcast = bitcast float %cvt.f32.fp8 to i32
  %shl = shl i32 %bitcast, 24
  %bitcast.1 = bitcast i32 %shl to float
  ret float %bitcast.1
}

declare float @llvm.amdgcn.cvt.f32.fp8(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 %s -o -

; On gfx11.5, fixRequiredExportPriority takes the program's own s_setprio 0 after an export for its
; workaround, so the wait, the two s_nop and s_setprio 2 are missing.
; pass: post-RA-hazard-rec
; releases: bad 17-24; good none
; found by: wavefuzz
; shows: export-priority

define amdgpu_ps void @main(float %a) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %a, float %a, float %a, float %a, i1 false, i1 false)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %a, float %a, float %a, float %a, i1 true, i1 true)
  ret void
}

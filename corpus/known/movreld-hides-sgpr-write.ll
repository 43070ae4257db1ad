; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -

; s_movreld_b32 writes s8 or a later register, but only as an implicit definition, and the pass skips those. A
; VALU has read s8 before, so s_movrels_b32 needs a wait for sa_sdst, and gets none.
; pass: amdgpu-wait-sgpr-hazards
; releases: bad 20-24; good none
; found by: wavefuzz
; shows: sgpr-read-salu-write

define amdgpu_vs float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, ptr addrspace(4) inreg %s3, i32 inreg %s4) {
entry:
  store <4 x i16> zeroinitializer, ptr addrspace(1) %s1, align 8
  %load = load <16 x i32>, ptr addrspace(4) %s3, align 16
  %insertelement = insertelement <16 x i32> %load, i32 %s2, i32 %s2
  %extractelement = extractelement <16 x i32> %insertelement, i32 %s4
  %bitcast = bitcast i32 %extractelement to float
  ret float %bitcast
}

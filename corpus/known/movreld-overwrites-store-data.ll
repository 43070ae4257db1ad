; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 -O2 %s -o -

; v_movreld_b32 may write v0 to v3 right after a wide store of them, with no wait state. It has no explicit
; definition, and likely the check for this hazard looks only at those.
; pass: post-RA-hazard-rec
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: store-data-overwrite

define amdgpu_vs float @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2) {
entry:
  %alloca = alloca [8 x i32], align 16, addrspace(5)
  store <2 x i64> zeroinitializer, ptr addrspace(1) %s2, align 16
  %address = getelementptr i64, ptr addrspace(5) %alloca, i32 %s1
  store i32 0, ptr addrspace(5) %address, align 8
  %load = load i32, ptr addrspace(5) %alloca, align 8
  %bitcast = bitcast i32 %load to float
  ret float %bitcast
}

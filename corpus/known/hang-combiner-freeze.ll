; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The DAG combiner recurses without end between ReplaceAllUsesWith and AddModifiedNodeToCSEMaps. Likely the
; selects of the variable index freeze the fmed3 several times over, and visitFREEZE makes a cycle when it
; gives all users the frozen value.
; pass: amdgpu-isel
; releases: bad 22; good 17-21, 23-24
; found by: wavefuzz
; shows: does-not-finish

define amdgpu_ps float @main(float %v0, i32 %v1, ptr addrspace(1) %v2) {
entry:
  %fmed3 = call float @llvm.amdgcn.fmed3.f32(float %v0, float 0.0, float %v0)
  %insertelement = insertelement <4 x float> undef, float %fmed3, i32 0
  store <4 x float> %insertelement, ptr addrspace(1) %v2, align 16
  %extractelement = extractelement <4 x float> %insertelement, i32 %v1
  ret float %extractelement
}

declare float @llvm.amdgcn.fmed3.f32(float, float, float)

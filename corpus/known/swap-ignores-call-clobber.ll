; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 2.0
;   %v1 = 0x60000000
;   %v2 = 3.0

; Three moves become v_swap_b32 though a call between them overwrites one of the registers. Likely the search for
; writes does not look at the call's register mask.
; pass: si-shrink-instructions
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(float %v0, ptr addrspace(1) %v1, float %v2) {
entry:
  %first = call amdgpu_gfx float @clear(float %v0, ptr addrspace(1) %v1)
  %second = call amdgpu_gfx float @add(float %v2)
  %at.first = getelementptr i32, ptr addrspace(1) %v1, i32 4
  store float %first, ptr addrspace(1) %at.first, align 4
  %at.second = getelementptr i32, ptr addrspace(1) %v1, i32 5
  store float %second, ptr addrspace(1) %at.second, align 4
  ret void
}

define internal amdgpu_gfx float @clear(float %v0, ptr addrspace(1) %v1) noinline norecurse {
entry:
  store i32 0, ptr addrspace(1) %v1, align 4
  ret float %v0
}

define internal amdgpu_gfx float @add(float %v0) noinline norecurse {
entry:
  %fadd = fadd float %v0, 1.0
  ret float %fadd
}

; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx950 %s | llc -mtriple=amdgcn-- -mcpu=gfx950 -O0 -o -
; entry: @main
; input: exec=0x80000000 memory=0x117b
;   %v0 = 0x400ff6e380
;   %v1 = 0x8c0

; To store x and x + 0.0 as one vector, the SLP vectorizer treats the plain x as x + -0.0. A load and a store
; must keep every bit, but v_pk_add_f32 quiets a signalling NaN.
; pass: slp-vectorizer
; releases: bad 22-24; good 20-21
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0, ptr addrspace(3) %v1) {
entry:
  %load = load float, ptr addrspace(3) %v1, align 4
  %load.1 = load float, ptr addrspace(3) %v1, align 4
  %fadd = fadd float %load.1, 0.0
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 4
  store float %load, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %v0, i32 5
  store float %fadd, ptr addrspace(1) %address.1, align 4
  ret void
}

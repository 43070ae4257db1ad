; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 %s -o -

; A fptrunc of <7 x float> and its store become a truncating store, which cannot be selected.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: Cannot select: ch = store [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_kernel void @main(ptr addrspace(1) %s0, <7 x float> %s1) {
entry:
  %fptrunc = fptrunc <7 x float> %s1 to <7 x half>
  store <7 x half> %fptrunc, ptr addrspace(1) %s0, align 16
  ret void
}

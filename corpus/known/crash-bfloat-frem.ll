; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; frem of bfloats is not expanded as that of other floats is, and ends in "no libcall available for frem".
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: no libcall available for frem
; found by: wavefuzz
; shows: compiler-error

define amdgpu_cs void @main(bfloat %v0, ptr addrspace(1) %v1) {
entry:
  %result = frem bfloat %v0, %v0
  store bfloat %result, ptr addrspace(1) %v1, align 2
  ret void
}

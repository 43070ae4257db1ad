; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x5034cda640

; A caller passes an inreg argument in s0 and s1, over the scratch descriptor, but the callee reads it from
; s16 and s17. Likely the caller does not reserve the registers of the implicit arguments before it assigns
; its own.
; pass: amdgpu-isel
; releases: bad 18-24; good 12-17
; upstream: https://github.com/llvm/llvm-project/pull/182753
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %call = call i64 @callee1(i64 inreg 1) convergent
  store i64 %call, ptr addrspace(1) %s0, align 8
  ret void
}

define internal i64 @callee1(i64 inreg %s0) convergent {
entry:
  ret i64 %s0
}

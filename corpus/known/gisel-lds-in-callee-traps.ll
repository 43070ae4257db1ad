; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x3027526840

; The variable has been given a fixed address, which SelectionDAG uses. GlobalISel warns of "local memory
; global used by non-kernel function" and emits s_trap 2.
; pass: legalizer
; releases: bad 18-24; good none
; found by: wavefuzz
; shows: miscompile

@shared.b8346 = internal addrspace(3) global [4097 x i8] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %call = call i32 @callee1(ptr addrspace(1) %s0) convergent
  ret void
}

define internal i32 @callee1(ptr addrspace(1) %v0) convergent {
entry:
  store <4 x i32> zeroinitializer, ptr addrspace(3) @shared.b8346, align 16
  store i32 0, ptr addrspace(1) %v0, align 4
  ret i32 0
}

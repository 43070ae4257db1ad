; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 0xe27e, 0xac26
;   %v1 = 0x203e05db40, 0x203e05db44

; A bfloat argument on the stack is loaded by scratch_load_d16_hi_b16 and taken for uniform: v_readfirstlane_b32
; hands it to s_add_f32, so all lanes get the first one's value. A half is not affected.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define void @main(bfloat %v0, ptr addrspace(1) %v1) {
entry:
  %call = call bfloat @callee1(<16 x i32> zeroinitializer, <16 x i32> zeroinitializer, bfloat %v0, ptr addrspace(1) %v1) convergent
  ret void
}

define internal bfloat @callee1(<16 x i32> %v0, <16 x i32> %v1, bfloat %v2, ptr addrspace(1) %v3) convergent {
entry:
  %fadd = fadd bfloat 0xR0000, %v2
  store bfloat %fadd, ptr addrspace(1) %v3, align 2
  ret bfloat %fadd
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O2 %s -o -

; llc faults on an alloca of divergent size whose address is used in a later block.
; pass: si-fix-sgpr-copies
; releases: bad 22-24; good none
; says: fault [SI Fix SGPR copies]
; found by: wavefuzz
; shows: signal

define amdgpu_cs void @main() {
entry:
  %call = call amdgpu_gfx <3 x i32> @callee1(i32 0) convergent
  ret void
}

define internal amdgpu_gfx <3 x i32> @callee1(i32 %v0) {
entry:
  %alloca = alloca i32, i32 %v0, align 16, addrspace(5)
  store <4 x i32> zeroinitializer, ptr addrspace(5) %alloca, align 16
  br label %bb1

bb1:
  store i32 %v0, ptr addrspace(5) %alloca, align 4
  ret <3 x i32> zeroinitializer
}

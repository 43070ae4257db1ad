; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-- -mcpu=gfx90a -O2 %s -o -
; The stack pointer is copied to a VGPR, which stays the scalar offset of a store.
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: BUFFER_STORE_DWORD_OFFSET [Instruction Selection]
; shows: miscompile does-not-assemble machine-verifier

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, float inreg %s1, i32 %v0, i32 %v1) {
entry:
  %alloca = alloca i32, i32 %v0, align 16, addrspace(5)
  store <4 x i32> zeroinitializer, ptr addrspace(5) %alloca, align 16
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %load = load i32, ptr addrspace(5) %alloca, align 4
  store i32 %load, ptr addrspace(1) %s0, align 4
  br label %bb2

bb2:
  ret void
}

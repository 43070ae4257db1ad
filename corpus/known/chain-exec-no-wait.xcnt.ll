; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdpal -mcpu=gfx1250 -O2 %s -o -
; The write of EXEC for cs.chain is made after the waits are inserted, so it does not wait for xcnt behind a store.
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: wait-xcnt

define amdgpu_cs_chain void @main(ptr addrspace(1) inreg %s0, ptr inreg %s1) {
entry:
  %call = call amdgpu_gfx i32 @callee1() convergent
  store <4 x i32> zeroinitializer, ptr addrspace(1) %s0, align 16
  call void (ptr, i32, { i32, i32 }, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.sl_i32i32s.i32(ptr %s1, i32 0, { i32, i32 } inreg zeroinitializer, i32 0, i32 0)
  unreachable
}

define internal amdgpu_gfx i32 @callee1() {
entry:
  %call = call amdgpu_gfx <5 x i16> @callee2() convergent
  ret i32 0
}

declare amdgpu_gfx <5 x i16> @callee2()

declare void @llvm.amdgcn.cs.chain.p0.i32.sl_i32i32s.i32(ptr, i32, { i32, i32 }, i32, i32, ...)

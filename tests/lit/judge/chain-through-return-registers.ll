; The target of a chain call may be given s[30:31]. That makes no return of it, and the shader has no caller to wait for.
; REQUIRES: llvm-24
; RUN: wavefuzz compile %s --backend llvm-24 -mcpu=gfx1250 -O3 -o %t.s && grep -F 's_set_pc_i64 s[30:31]' %t.s
; RUN: wavefuzz verify %t.s -mcpu=gfx1250

define amdgpu_cs void @main(ptr inreg %next) {
  call void asm sideeffect "", "~{s[0:15]},~{s[16:23]},~{s[24:27]},~{s[28:29]}"()
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 -1, i32 inreg 0, i32 0, i32 0)
  unreachable
}
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)

; After init.whole.wave the IR runs every lane, so an s_wqm on EXEC makes no helper of any.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1030 --no-known

define amdgpu_cs_chain void @main(ptr inreg %next) {
  %launched = call i1 @llvm.amdgcn.init.whole.wave()
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> <i32 4096, i32 0, i32 64, i32 822177708>, i32 0, i32 0, i32 0)
  %all = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %quads = call i32 @llvm.amdgcn.s.wqm.i32(i32 %all)
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr %next, i32 -1, i32 inreg %quads, i32 0, i32 0)
  unreachable
}

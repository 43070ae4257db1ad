; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 < %s
define amdgpu_cs_chain void @main(ptr inreg %next, i32 inreg %mask, i32 inreg %step, i32 %state, i32 %kept) {
  %more = add i32 %state, %step
  %first = insertvalue { i32, i32 } poison, i32 %more, 0
  %both = insertvalue { i32, i32 } %first, i32 %kept, 1
  call void (ptr, i32, i32, { i32, i32 }, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.sl_i32i32s(ptr %next, i32 %mask, i32 inreg %step, { i32, i32 } %both, i32 0)
  unreachable
}

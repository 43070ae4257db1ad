; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 < %s
define amdgpu_cs_chain void @main(ptr inreg %next, i32 %state) {
entry:
  %was_on = call i1 @llvm.amdgcn.init.whole.wave()
  br i1 %was_on, label %shader, label %tail
shader:
  %more = add i32 %state, 7
  br label %tail
tail:
  %last = phi i32 [ %state, %entry ], [ %more, %shader ]
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 -1, i32 inreg 0, i32 %last, i32 0)
  unreachable
}

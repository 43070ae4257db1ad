; A branch may run with no lane, so its s.nop is not counted. That also holds where a chain call ends the function.
; REQUIRES: llvm-24
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx1250 -O2

define amdgpu_cs_chain void @main(ptr inreg %next, i32 %x) {
  call void @llvm.amdgcn.s.nop(i16 11)
  %some = icmp ne i32 %x, 0
  br i1 %some, label %then, label %end
then:
  call void @llvm.amdgcn.s.nop(i16 11)
  br label %end
end:
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 -1, i32 inreg 0, i32 %x, i32 0)
  unreachable
}

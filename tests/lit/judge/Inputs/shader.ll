define amdgpu_vs float @main(ptr addrspace(1) %out, i32 %x) {
entry:
  call void @llvm.amdgcn.s.nop(i16 9)
  store i32 %x, ptr addrspace(1) %out
  %chosen = icmp eq i32 %x, 7
  br i1 %chosen, label %send, label %join
send:
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 5)
  br label %join
join:
  call void @llvm.amdgcn.exp.i32(i32 0, i32 1, i32 %x, i32 0, i32 0, i32 0, i1 true, i1 false)
  %sum = add i32 %x, 1
  %result = bitcast i32 %sum to float
  ret float %result
}

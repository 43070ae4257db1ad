define amdgpu_cs void @main(ptr addrspace(1) inreg %out, i32 inreg %value) {
  store i32 %value, ptr addrspace(1) %out
  ret void
}

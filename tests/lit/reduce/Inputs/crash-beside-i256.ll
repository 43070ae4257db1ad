; LLVM 22 cannot legalise the zext, and i256 is beyond our subset.
define amdgpu_kernel void @main(ptr addrspace(1) %out, i256 %a) {
  %b = mul i256 %a, %a
  store volatile i256 %b, ptr addrspace(1) %out
  %c = load volatile i24, ptr addrspace(1) %out
  %d = insertelement <3 x i24> zeroinitializer, i24 %c, i32 0
  %wide = zext <3 x i24> %d to <3 x i32>
  store <3 x i32> %wide, ptr addrspace(1) %out
  ret void
}

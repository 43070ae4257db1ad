; gfx803 has no v_permlane64.
define amdgpu_cs i32 @main(i32 %a) {
  %b = mul i32 %a, %a
  %c = call i32 @llvm.amdgcn.permlane64(i32 %b)
  ret i32 %c
}

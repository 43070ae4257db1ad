define amdgpu_gfx i1 @main(i1 %a, i32 %b) {
  %odd = trunc i32 %b to i1
  %result = xor i1 %a, %odd
  ret i1 %result
}

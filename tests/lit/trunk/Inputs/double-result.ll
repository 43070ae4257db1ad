define amdgpu_cs { double, i32 } @main(double %a, i32 inreg %b) {
  %first = insertvalue { double, i32 } poison, double %a, 0
  %both = insertvalue { double, i32 } %first, i32 %b, 1
  ret { double, i32 } %both
}

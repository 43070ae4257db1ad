define amdgpu_ps {float, float} @main(i32 %a, float %x) {
  %c = call i32 @llvm.amdgcn.ubfe.i32(i32 %a, i32 4, i32 8)
  %f = bitcast i32 %c to float
  %y = frem fast float 3.0, %x
  %r = insertvalue {float, float} poison, float %f, 0
  %s = insertvalue {float, float} %r, float %y, 1
  ret {float, float} %s
}

define amdgpu_ps float @main(<2 x i16> %a, <2 x i16> %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot2(<2 x i16> %a, <2 x i16> %b, i32 %c, i1 false)
  %f = bitcast i32 %r to float
  ret float %f
}
declare i32 @llvm.amdgcn.sdot2(<2 x i16>, <2 x i16>, i32, i1)

define amdgpu_vs float @negated(float %x) {
  %root = call float @llvm.sqrt.f32(float %x)
  %negated = fneg float %root
  %square = fmul reassoc nnan nsz float %negated, %negated
  ret float %square
}

define amdgpu_vs float @two(float %x, float %y) {
  %first = call reassoc nnan nsz float @llvm.sqrt.f32(float %x)
  %second = call reassoc nnan nsz float @llvm.sqrt.f32(float %y)
  %product = fmul reassoc nnan nsz float %first, %second
  ret float %product
}

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)

define amdgpu_ps float @main(i32 inreg %value, i32 inreg %lane, i32 %old) {
  %new = call i32 @llvm.amdgcn.writelane(i32 %value, i32 %lane, i32 %old)
  %result = bitcast i32 %new to float
  ret float %result
}

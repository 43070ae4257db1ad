; Mesa 22.3 gives both operands in SGPRs, which gfx9 does not allow. The sum is for the reducer to remove.
define amdgpu_ps float @main(i32 inreg %value, i32 inreg %lane, i32 %a, i32 %b) {
  %old = add i32 %a, %b
  %new = call i32 @llvm.amdgcn.writelane(i32 %value, i32 %lane, i32 %old)
  %result = bitcast i32 %new to float
  ret float %result
}

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)

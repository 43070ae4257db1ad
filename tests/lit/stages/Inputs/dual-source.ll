; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 < %s
define amdgpu_ps void @main(i32 inreg %colour) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %own = xor i32 %lane, %colour
  %traded = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %own, i32 14570689)
  call void @llvm.amdgcn.exp.i32(i32 21, i32 1, i32 %traded, i32 poison, i32 poison, i32 poison, i1 false, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 22, i32 1, i32 %colour, i32 poison, i32 poison, i32 poison, i1 true, i1 true)
  ret void
}

; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 < %s
define amdgpu_vs { float, float, float, float } @main(i32 inreg %driver, i32 inreg %low, i32 %vertex) {
  %counter = call i64 @llvm.amdgcn.s.getpc()
  %halves = bitcast i64 %counter to <2 x i32>
  %joined = insertelement <2 x i32> %halves, i32 %low, i32 0
  %address = bitcast <2 x i32> %joined to i64
  %table = inttoptr i64 %address to ptr addrspace(4)
  %constants = load <4 x i32>, ptr addrspace(4) %table
  %second = getelementptr <4 x i32>, ptr addrspace(4) %table, i32 1
  %vertices = load <4 x i32>, ptr addrspace(4) %second
  %third = getelementptr <4 x i32>, ptr addrspace(4) %table, i32 2
  %texels = load <4 x i32>, ptr addrspace(4) %third
  %fourth = getelementptr <4 x i32>, ptr addrspace(4) %table, i32 3
  %records = load <4 x i32>, ptr addrspace(4) %fourth
  %constant = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %constants, i32 20, i32 0)
  %attribute = call float @llvm.amdgcn.struct.tbuffer.load.f32(<4 x i32> %vertices, i32 %vertex, i32 6, i32 0, i32 7, i32 0)
  %texel = call float @llvm.amdgcn.struct.buffer.load.format.f32(<4 x i32> %texels, i32 %vertex, i32 0, i32 0, i32 0)
  %old = call i32 @llvm.amdgcn.struct.buffer.atomic.cmpswap.i32(i32 %vertex, i32 1, <4 x i32> %records, i32 %vertex, i32 8, i32 0, i32 0)
  %old.bits = bitcast i32 %old to float
  %a = insertvalue { float, float, float, float } poison, float %constant, 0
  %b = insertvalue { float, float, float, float } %a, float %attribute, 1
  %c = insertvalue { float, float, float, float } %b, float %texel, 2
  %d = insertvalue { float, float, float, float } %c, float %old.bits, 3
  ret { float, float, float, float } %d
}

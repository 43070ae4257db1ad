; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-- -mcpu=gfx90a -O0 %s -o -
; entry: @main
; input: exec=0x8000000000000 memory=0x0
;   %s0 = 0x1008c87b40
;   %s1 = 0x18200
;   %s2 = 0.0
;   %s3 = 0
;   %s4 = 0
;   %s5[0] = 0
;   %s5[1] = 0
;   %s5[2] = 0
;   %s5[3] = 0
;   %s5[4] = 0
;   %s5[5] = 0
;   %s5[6] = 0
;   %s5[7] = 0
;   %v0 = 0x13035418900
;   %v1 = 0x13032118920

; In a geometry shader at -O0.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_gs float @main(ptr addrspace(4) inreg %s0, i32 inreg %s1, float inreg %s2, i32 inreg %s3, i32 inreg %s4, <8 x i32> inreg %s5, ptr addrspace(1) %v0, ptr addrspace(1) %v1) "amdgpu-num-sgpr"="40" denormal_fpenv(float: preservesign) {
entry:
  %alloca = alloca [1100 x i32], align 16, addrspace(5)
  %address = getelementptr i32, ptr addrspace(5) %alloca, i32 1020
  store <4 x i32> zeroinitializer, ptr addrspace(5) %address, align 16
  %load = load <2 x i32>, ptr addrspace(4) %s0, align 4
  call void @llvm.amdgcn.init.exec.from.input(i32 %s1, i32 8)
  call void @llvm.amdgcn.kill(i1 true)
  %image.sample = call <4 x float> @llvm.amdgcn.image.sample.1d.v4f32.f32(i32 1, float %s2, <8 x i32> <i32 0, i32 56, i32 507415737, i32 0, i32 -596192834, i32 6, i32 1025881420, i32 -1>, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.sample, i32 0
  %address.1 = getelementptr float, ptr addrspace(5) %address, i32 1
  store float %extractelement, ptr addrspace(5) %address.1, align 4
  store <2 x i32> %load, ptr addrspace(1) %v1, align 8
  store <8 x i32> %s5, ptr addrspace(1) %v0, align 16
  %load.1 = load i32, ptr addrspace(5) %address, align 4
  %bitcast = bitcast i32 %load.1 to float
  ret float %bitcast
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare void @llvm.amdgcn.kill(i1)
declare <4 x float> @llvm.amdgcn.image.sample.1d.v4f32.f32(i32, float, <8 x i32>, <4 x i32>, i1, i32, i32)

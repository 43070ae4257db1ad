; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x11009e0e4c0
;   %v1[0] = 0
;   %v1[1] = 0
;   %v1[2] = 0
;   %v1[3] = 0
;   %v1[4] = 0
;   %v1[5] = 0
;   %v1[6] = 0
;   %v1[7] = 0

; The loop over a divergent descriptor saves EXEC before the switch to exact mode, and restores it afterwards. The
; helper lanes are then on in code that takes itself for exact.
; pass: si-wqm
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(1) %v0, <8 x i32> %v1) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  store <8 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  %image.getlod = call <4 x float> @llvm.amdgcn.image.getlod.3d.v4f32.f32(i32 15, float 0.0, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.getlod, i32 0
  %softwqm = call float @llvm.amdgcn.softwqm.f32(float %extractelement)
  %image.sample = call { <4 x float>, i32 } @llvm.amdgcn.image.sample.d.1d.sl_v4f32i32s.f32.f32(i32 15, float 0.0, float %softwqm, float 0.0, <8 x i32> %v1, <4 x i32> zeroinitializer, i1 true, i32 1, i32 2)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.sample, 0
  %extractelement.1 = extractelement <4 x float> %extractvalue, i32 0
  ret float %extractelement.1
}

declare <4 x float> @llvm.amdgcn.image.getlod.3d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.softwqm.f32(float)
declare { <4 x float>, i32 } @llvm.amdgcn.image.sample.d.1d.sl_v4f32i32s.f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)

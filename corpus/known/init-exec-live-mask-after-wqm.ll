; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x6800
;   %v0 = 0x0

; After an init.exec, s_wqm comes before the copy of EXEC that keeps the live lanes. So the helper lanes count as
; live: they store, export and return.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, i32 inreg %s1, half %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s1, i32 11)
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.cl.2darray.v4f32.f16(i32 4, half %v0, half %v0, half 0xH0000, half 0xH0000, <8 x i32> zeroinitializer, <4 x i32> <i32 -807743181, i32 -1, i32 -1, i32 1108029425>, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.gather4, i32 0
  ret float %extractelement
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare <4 x float> @llvm.amdgcn.image.gather4.cl.2darray.v4f32.f16(i32, half, half, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)

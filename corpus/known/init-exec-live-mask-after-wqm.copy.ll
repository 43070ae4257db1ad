; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-- -mcpu=gfx700 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0.0
;   %v1 = 0x60000000+16*64

; A coordinate is copied between init.exec and s_wqm, so the helper lanes lack it.
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(float %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec(i64 2147483647)
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.cl.2d.v4f32.f32(i32 8, float 0.0, float %v0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 true, i32 0, i32 0)
  store <4 x float> %image.gather4, ptr addrspace(1) %v1, align 16
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
declare <4 x float> @llvm.amdgcn.image.gather4.cl.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)

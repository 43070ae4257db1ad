; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x40 memory=0x0
;   %v0 = 0x55d8
;   %v1 = 0x15003d1c1c0+1048576*64

; The rounding of halves is set to zero for v_interp_p2_f16, and not set back before v_fmac_f16.
; pass: si-mode-register
; releases: bad 22, 24; good none; unchecked 23
; shows: miscompile

define amdgpu_ps float @main(half %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %interp.p2.f16 = call half @llvm.amdgcn.interp.p2.f16(float 0.0, float 0.0, i32 3, i32 2, i1 false, i32 0)
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.cl.2darray.v4f32.f16(i32 8, half 0xH0000, half 0xH0000, half %interp.p2.f16, half 0xH0000, <8 x i32> zeroinitializer, <4 x i32> <i32 2147483647, i32 1073741823, i32 2147483646, i32 1648960328>, i1 false, i32 0, i32 0)
  %fmul = fmul contract half %v0, 0xHBDF9
  %fadd = fadd contract half %v0, %fmul
  call void @llvm.amdgcn.image.store.mip.3d.v4f32.i32(<4 x float> %image.gather4, i32 15, i32 0, i32 0, i32 0, i32 0, <8 x i32> <i32 -1193775104, i32 -17, i32 27, i32 1, i32 33554177, i32 141481, i32 2147483647, i32 0>, i32 0, i32 0)
  store half %fadd, ptr addrspace(1) %v1, align 2
  ret float 0.0
}

declare half @llvm.amdgcn.interp.p2.f16(float, float, i32, i32, i1, i32)
declare <4 x float> @llvm.amdgcn.image.gather4.cl.2darray.v4f32.f16(i32, half, half, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.image.store.mip.3d.v4f32.i32(<4 x float>, i32, i32, i32, i32, i32, <8 x i32>, i32, i32)

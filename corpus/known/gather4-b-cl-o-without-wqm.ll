; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0 = 0x60000000+16*64

; `image_gather4_b_cl_o` takes derivatives, but runs without its helper lanes. MIMGInstructions.td marks every other
; gather with a bias as one that needs whole quad mode.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.b.cl.o.2d.v4f32.f32.f32(i32 1, i32 0, float 0.0, float 0.0, float 0.0, float 0.0, <8 x i32> <i32 41, i32 -1969055727, i32 -311722711, i32 32, i32 2147483647, i32 -715712198, i32 1, i32 16777215>, <4 x i32> <i32 -1320124400, i32 1, i32 -19, i32 13>, i1 false, i32 0, i32 0)
  store <4 x float> %image.gather4, ptr addrspace(1) %v0, align 16
  ret void
}

declare <4 x float> @llvm.amdgcn.image.gather4.b.cl.o.2d.v4f32.f32.f32(i32, i32, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-amd-amdpal -mcpu=gfx908 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1[0] = 0x0
;   %s1[1] = 0x0
;   %s1[2] = 0x0
;   %s1[3] = 0x0
;   %v0 = 0x60000000+8*64

; A uniform sample of one half gets no v_readfirstlane_b32, and its scalar user reads another register.
; pass: amdgpu-reg-bank-legalize
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, <4 x half> inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %image.sample = call half @llvm.amdgcn.image.sample.1darray.f16.f16(i32 8, half 0xH0000, half 0xH0000, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %insertelement = insertelement <4 x half> %s1, half %image.sample, i32 0
  store <4 x half> %insertelement, ptr addrspace(1) %v0, align 8
  ret void
}

declare half @llvm.amdgcn.image.sample.1darray.f16.f16(i32, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)

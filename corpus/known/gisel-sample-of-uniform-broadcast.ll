; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x102 memory=0x0
;   %v0 = 0x802f03a2c0+4*32
;   %v1 = 0, 1*3, 0*4, 1*4, 0

; A sample of uniform operands is taken for uniform, and read from the first active lane. That lane's quad is not
; whole, so its derivatives are junk, and whole quads get its result.
; pass: amdgpu-reg-bank-select
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %image.sample = call <4 x half> @llvm.amdgcn.image.sample.b.1d.v4f16.f16.f16(i32 15, half 0xH0000, half 0xH3C00, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x half> %image.sample, i32 0
  store half %extractelement, ptr addrspace(1) %v0, align 2
  br label %bb2

bb2:
  ret void
}

declare <4 x half> @llvm.amdgcn.image.sample.b.1d.v4f16.f16.f16(i32, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)

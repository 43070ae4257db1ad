; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x7fffffff
;   %v0 = 0xf035bdb980
;   %v1[0] = 0
;   %v1[1] = 0
;   %v1[2] = 0
;   %v1[3] = 0

; SCC is saved around a loop over a divergent descriptor, and restored before EXEC is. When that compare moves to the
; VALU, it runs in no lane.
; pass: si-fix-sgpr-copies
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(1) %v0, <4 x i32> %v1) "InitialPSInputAddr"="65535" {
entry:
  %sadd.with.overflow = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 1, i32 %s0)
  %extractvalue = extractvalue { i32, i1 } %sadd.with.overflow, 1
  %image.sample = call <2 x float> @llvm.amdgcn.image.sample.d.1darray.v2f32.f16.f32(i32 3, half 0xH0000, half 0xH0000, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> %v1, i1 false, i32 0, i32 0)
  %extractelement = extractelement <2 x float> %image.sample, i32 0
  %interp.inreg.p2.f16 = call half @llvm.amdgcn.interp.inreg.p2.f16(float 0.0, float 0.0, float %extractelement, i1 false)
  %sext = sext i1 %extractvalue to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %sext, <4 x i32> <i32 931856512, i32 1120, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  store half %interp.inreg.p2.f16, ptr addrspace(1) %v0, align 2
  ret float 0.0
}

declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare <2 x float> @llvm.amdgcn.image.sample.d.1darray.v2f32.f16.f32(i32, half, half, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare half @llvm.amdgcn.interp.inreg.p2.f16(float, float, float, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %s0 = 0x3001b22c40
;   %v0 = 1
;   %v1 = 0x60000000

; The copies that fill the sum of a WMMA are gone, so it adds to registers that nothing has set.
; pass: machine-cp
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, i32 %v0, ptr addrspace(1) %v1) denormal_fpenv(float: preservesign) {
entry:
  %wmma.i32.16x16x16.iu4 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.v2i32(i1 true, <2 x i32> zeroinitializer, i1 false, <2 x i32> zeroinitializer, <8 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>, i1 true)
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  store <8 x i32> %wmma.i32.16x16x16.iu4, ptr addrspace(1) %s0, align 16
  br label %bb2

bb2:
  %wmma.i32.16x16x16.iu4.1 = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.v2i32(i1 false, <2 x i32> zeroinitializer, i1 false, <2 x i32> zeroinitializer, <8 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>, i1 false)
  store <8 x i32> %wmma.i32.16x16x16.iu4.1, ptr addrspace(1) %v1, align 32
  ret void
}

declare <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4.v8i32.v2i32(i1, <2 x i32>, i1, <2 x i32>, <8 x i32>, i1)

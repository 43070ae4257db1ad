; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu12.00-- -mcpu=gfx1200 -mattr=+wavefrontsize64 %s | llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -mattr=+wavefrontsize64 -O3 -o -

; When one element of a vector readfirstlane is used, InstCombine puts the narrowed call after its user.
; pass: instcombine
; releases: bad 22-24; good none
; says: Broken module found, compilation aborted! [verify]
; shows: fatal-error

define amdgpu_hs void @main(ptr addrspace(1) inreg %s0, <4 x half> %v0) denormal_fpenv(float: preservesign) {
entry:
  %readfirstlane = call <4 x half> @llvm.amdgcn.readfirstlane.v4f16(<4 x half> %v0)
  %fadd = fadd <4 x half> %readfirstlane, zeroinitializer
  %shufflevector = shufflevector <4 x half> zeroinitializer, <4 x half> %fadd, <4 x i32> <i32 7, i32 0, i32 1, i32 2>
  store <4 x half> %shufflevector, ptr addrspace(1) %s0, align 8
  ret void
}

declare <4 x half> @llvm.amdgcn.readfirstlane.v4f16(<4 x half>)

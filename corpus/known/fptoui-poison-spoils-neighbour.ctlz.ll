; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x20000 memory=0x0
;   %s0 = 0
;   %v0 = 0x60000088

; The poison element is a ctlz of 0, whose high bits are taken to be clear. Likely the same cause: elements
; are joined without a freeze.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %trunc = trunc i32 %s0 to i8
  %insertelement = insertelement <7 x i8> zeroinitializer, i8 %trunc, i32 4
  %insertelement.1 = insertelement <7 x i8> %insertelement, i8 1, i32 5
  %ctlz = call <7 x i8> @llvm.ctlz.v7i8(<7 x i8> %insertelement.1, i1 true)
  store <7 x i8> %ctlz, ptr addrspace(1) %v0, align 8
  ret void
}

declare <7 x i8> @llvm.ctlz.v7i8(<7 x i8>, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x503dfd4f00
;   %s2 = 0

; The poison element is a cttz of 0.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_vs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2) {
entry:
  %trunc = trunc i32 %s2 to i8
  %insertelement = insertelement <2 x i8> zeroinitializer, i8 %trunc, i32 0
  %insertelement.1 = insertelement <2 x i8> %insertelement, i8 1, i32 1
  %cttz = call <2 x i8> @llvm.cttz.v2i8(<2 x i8> %insertelement.1, i1 true)
  store <2 x i8> %cttz, ptr addrspace(1) %s1, align 2
  ret void
}

declare <2 x i8> @llvm.cttz.v2i8(<2 x i8>, i1)

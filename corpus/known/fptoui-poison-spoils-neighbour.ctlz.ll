; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0xcb0e9900
;   %s1 = 0x4033fd3d40

; The poison ctlz of one zero byte sets all bits of its neighbour.
; pass: amdgpu-isel
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1) "amdgpu-flat-work-group-size"="1,32" {
entry:
  %bitcast = bitcast i32 %s0 to <4 x i8>
  %ctlz = call <4 x i8> @llvm.ctlz.v4i8(<4 x i8> %bitcast, i1 true)
  store <4 x i8> %ctlz, ptr addrspace(1) %s1, align 4
  ret void
}

declare <4 x i8> @llvm.ctlz.v4i8(<4 x i8>, i1)

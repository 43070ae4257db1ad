; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x1000 memory=0x0
;   %v0 = 0x9c00ef07464b80a8
;   %v1 = 0x50123e3100

; On gfx6 floor(x) is x - min(fract(x), 0x3fefffffffffffff), which gives -0.99999999999999989 rather than -1
; for a tiny negative x.
; pass: amdgpu-isel
; releases: bad 10-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(double %v0, ptr addrspace(1) %v1) {
entry:
  %floor = call double @llvm.floor.f64(double %v0)
  store double %floor, ptr addrspace(1) %v1, align 8
  ret void
}

declare double @llvm.floor.f64(double)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x100000000 memory=0x0
;   %v0 = 0x8000000000000001
;   %v1 = 0x60000200

; With nearbyint.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs void @main(double %v0, ptr addrspace(1) %v1) {
entry:
  %nearbyint = call double @llvm.nearbyint.f64(double %v0)
  store double %nearbyint, ptr addrspace(1) %v1, align 8
  ret void
}

declare double @llvm.nearbyint.f64(double)

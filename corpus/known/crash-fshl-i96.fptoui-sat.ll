; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O1 %s -o -

; fptoui.sat to i128 needs a library call too.
; releases: bad 22; good 23-24
; shows: fatal-error

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, double %v0) {
entry:
  %fptoui.sat = call i128 @llvm.fptoui.sat.i128.f64(double %v0)
  store i128 %fptoui.sat, ptr addrspace(1) %s0, align 16
  ret void
}

declare i128 @llvm.fptoui.sat.i128.f64(double)

; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 -o -

; The argument itself is frozen.
; releases: bad 22-24; good none
; says: Broken module found, compilation aborted! [verify]
; shows: fatal-error

define amdgpu_vs float @main(i32 inreg %s0, i32 inreg %s1) {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s1, i32 8)
  %freeze = freeze i32 %s1
  %bitcast = bitcast i32 %freeze to float
  ret float %bitcast
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)

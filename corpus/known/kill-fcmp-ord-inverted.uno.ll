; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O0 -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0.0

; opt makes an fcmp uno of a test for NaN, and the lanes that should die live on.
; releases: bad 23-24; good none; unchecked 22
; shows: miscompile

define amdgpu_gs float @main(float %v0) {
entry:
  %is.fpclass = call i1 @llvm.is.fpclass.f32(float %v0, i32 3)
  call void @llvm.amdgcn.kill(i1 %is.fpclass)
  ret float 0.0
}

declare i1 @llvm.is.fpclass.f32(float, i32)
declare void @llvm.amdgcn.kill(i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x100003f
;   %v0 = 0

; The expansion stands after the copy of its input, and whole-wave mode is entered ahead of both. Leaving it
; restores the launch mask.
; releases: bad 22-24; good none
; shows: miscompile init-exec-first

define amdgpu_ps float @main(i32 inreg %s0, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 24)
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v0)
  %bitcast = bitcast i32 %strict.wwm to float
  ret float %bitcast
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)

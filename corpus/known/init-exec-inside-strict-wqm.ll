; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %s0 = 0

; The stretch of whole quad mode for a dual-source export starts before init.exec, and ends by restoring the EXEC from
; before that.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: init-exec-first

define amdgpu_ps void @main(i32 inreg %s0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 0)
  call void @llvm.amdgcn.exp.i32(i32 21, i32 1, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  ret void
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)

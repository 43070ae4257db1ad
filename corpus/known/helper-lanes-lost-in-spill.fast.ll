; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
; At -O0 the reload at the head of a block lands after the switch to whole-wave mode, and overwrites inactive lanes of v2.
; releases: bad 22-24; good none
; shows: miscompile

define i32 @main(i32 %v0) {
entry:
  br label %bb1

bb1:
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 0, i32 0)
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %set.inactive)
  %add = add i32 %strict.wwm, %v0
  ret i32 %add
}

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -

; The readfirstlane result stays in s2, which each trip overwrites. s_addk_i32 s2 after the loop therefore
; gives every lane the value of the last trip instead of the one from the trip on which it left.
; releases: bad 12-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/124298
; shows: miscompile

declare i32 @llvm.amdgcn.readfirstlane(i32)

define amdgpu_ps float @main(i32 %v) {
entry:
  br label %l
l:
  %a = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  %c = icmp eq i32 %a, %v
  br i1 %c, label %x, label %l
x:
  %r = add i32 %a, 1000
  %f = bitcast i32 %r to float
  ret float %f
}

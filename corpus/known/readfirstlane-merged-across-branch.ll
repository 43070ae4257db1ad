; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The readfirstlane inside the divergent branch is replaced by the earlier one on the same operand. Only one
; v_readfirstlane_b32 remains, run before EXEC narrows, so the branch gets the value of the wrong lane.
; releases: bad 5-16; good 17-24
; shows: miscompile

declare i32 @llvm.amdgcn.readfirstlane(i32)

define amdgpu_ps float @main(i32 %v) {
entry:
  %a = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  %c = icmp ugt i32 %v, %a
  br i1 %c, label %t, label %e
t:
  %b = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  br label %e
e:
  %r = phi i32 [%b, %t], [0, %entry]
  %f = bitcast i32 %r to float
  ret float %f
}

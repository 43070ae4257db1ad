; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx900 %s | llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 -o -
; entry: @main
; input: exec=0x1 memory=0x0

; opt replaces an mbcnt whose second operand is a large constant by 0. Likely the known bits of its new range
; attribute contradict those that are computed for the intrinsic.
; pass: instcombine
; releases: bad 23; good 19, 22, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main() {
entry:
  %mbcnt.hi = call i32 @llvm.amdgcn.mbcnt.hi(i32 0, i32 1006648320)
  %add = add i32 %mbcnt.hi, 1
  %bitcast = bitcast i32 %add to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; set.inactive with two uniform operands is taken to be uniform, though active and inactive lanes get
; different values. The uniform-intrinsic combine therefore removes a readlane of an inactive lane inside
; whole-wave mode.
; releases: bad 22-23; good 13-21, 24
; upstream: https://github.com/llvm/llvm-project/pull/190640
; shows: miscompile

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
declare i32 @llvm.amdgcn.readlane(i32, i32)
define amdgpu_cs float @main() {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 1, i32 6)
  %low = and i32 %all, 3
  %last = call i32 @llvm.amdgcn.readlane(i32 %low, i32 63)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %last)
  %f = bitcast i32 %r to float
  ret float %f
}

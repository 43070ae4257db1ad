; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x80000000001 memory=0x0

; A readlane of it is removed.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_hs float @main() {
entry:
  %ds.bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 1)
  %readlane = call i32 @llvm.amdgcn.readlane(i32 %ds.bpermute, i32 0)
  %bitcast = bitcast i32 %readlane to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i32 @llvm.amdgcn.readlane(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O2 -global-isel %s -o -

; The same copy, for the result of a readlane.
; releases: bad 22; good 24; unchecked 23
; shows: signal

define amdgpu_gs void @main(<2 x half> %v0, ptr addrspace(1) %v1) {
entry:
  %readlane = call <2 x half> @llvm.amdgcn.readlane.v2f16(<2 x half> %v0, i32 0)
  %fptosi = fptosi <2 x half> %readlane to <2 x i32>
  store <2 x i32> %fptosi, ptr addrspace(1) %v1, align 8
  ret void
}

declare <2 x half> @llvm.amdgcn.readlane.v2f16(<2 x half>, i32)

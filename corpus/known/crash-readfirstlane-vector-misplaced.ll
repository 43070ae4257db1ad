; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O1 -global-isel -o -

; Only one element of the readfirstlane is demanded, so a scalar one takes its place. The new instructions are
; put ahead of the shufflevector, which is after the add that uses them.
; pass: instcombine
; releases: bad 21-24; good 19-20
; says: Broken module found, compilation aborted! [verify]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps void @main(<2 x i32> %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %readfirstlane = call <2 x i32> @llvm.amdgcn.readfirstlane.v2i32(<2 x i32> %v0)
  %add = add <2 x i32> <i32 1, i32 1>, %readfirstlane
  %shufflevector = shufflevector <2 x i32> %readfirstlane, <2 x i32> %add, <2 x i32> <i32 2, i32 2>
  store <2 x i32> %shufflevector, ptr addrspace(1) %v1, align 8
  ret void
}

declare <2 x i32> @llvm.amdgcn.readfirstlane.v2i32(<2 x i32>)

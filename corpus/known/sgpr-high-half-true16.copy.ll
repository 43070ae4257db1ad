; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 -global-isel %s -o -

; A copy from sgpr0_hi16 survives, and llc faults when it expands it.
; releases: bad 22; good 24; unchecked 23
; shows: signal

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %readfirstlane = call <2 x i16> @llvm.amdgcn.readfirstlane.v2i16(<2 x i16> zeroinitializer)
  %ssub.with.overflow = call { <2 x i16>, <2 x i1> } @llvm.ssub.with.overflow.v2i16(<2 x i16> zeroinitializer, <2 x i16> %readfirstlane)
  %extractvalue = extractvalue { <2 x i16>, <2 x i1> } %ssub.with.overflow, 1
  store <2 x i1> %extractvalue, ptr addrspace(1) %v0, align 1
  ret void
}

declare <2 x i16> @llvm.amdgcn.readfirstlane.v2i16(<2 x i16>)
declare { <2 x i16>, <2 x i1> } @llvm.ssub.with.overflow.v2i16(<2 x i16>, <2 x i16>)

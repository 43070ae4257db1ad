; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 -O2 %s -o -

; writelane of a vector.
; releases: bad 22-24; good none
; says: Do not know how to split the result of this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_gs void @main(ptr addrspace(1) %v0) {
entry:
  %writelane = call <4 x i16> @llvm.amdgcn.writelane.v4i16(<4 x i16> zeroinitializer, i32 0, <4 x i16> zeroinitializer)
  store <4 x i16> %writelane, ptr addrspace(1) %v0, align 8
  ret void
}

declare <4 x i16> @llvm.amdgcn.writelane.v4i16(<4 x i16>, i32, <4 x i16>)

; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -

; With elements that differ, llc faults.
; releases: bad 24; good none; other 22-23
; says: fault [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: signal

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.struct.tbuffer.store.v4i16(<4 x i16> <i16 4911, i16 256, i16 326, i16 2>, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0, i32 78, i32 0)
  ret void
}

declare void @llvm.amdgcn.struct.tbuffer.store.v4i16(<4 x i16>, <4 x i32>, i32, i32, i32, i32, i32)

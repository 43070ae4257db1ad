; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -

; A structured store of three elements.
; releases: bad 24; good none; other 22-23
; says: Cannot select: i32 = splat_vector [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.struct.tbuffer.store.v3i16(<3 x i16> zeroinitializer, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0, i32 77, i32 0)
  ret void
}

declare void @llvm.amdgcn.struct.tbuffer.store.v3i16(<3 x i16>, <4 x i32>, i32, i32, i32, i32, i32)

; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1170 -mattr=+wavefrontsize64 -O0 %s -o -

; The same in a wave of 64.
; releases: bad 23-24; good none; unchecked 22
; says: Cannot select: i64 = AMDGPUISD::SETCC [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_ps void @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v0, 0
  %icmp.1 = icmp eq i1 false, %icmp
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %icmp.1)
  %trunc = trunc i64 %ballot to i32
  %struct.buffer.atomic.xor = call i32 @llvm.amdgcn.struct.buffer.atomic.xor.i32(i32 %trunc, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0, i32 0)
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i32 @llvm.amdgcn.struct.buffer.atomic.xor.i32(i32, <4 x i32>, i32, i32, i32, i32)

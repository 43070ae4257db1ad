; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 %s -o -

; <2 x bfloat> is not legal on gfx6 and gfx7.
; releases: bad 22-24; good none
; says: Do not know how to split the result of this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_gs void @main() {
entry:
  %call = call amdgpu_gfx i32 @callee1() convergent
  ret void
}

define internal amdgpu_gfx i32 @callee1() {
entry:
  %writelane = call <2 x bfloat> @llvm.amdgcn.writelane.v2bf16(<2 x bfloat> zeroinitializer, i32 0, <2 x bfloat> zeroinitializer)
  %bitcast = bitcast <2 x bfloat> %writelane to i32
  ret i32 %bitcast
}

declare <2 x bfloat> @llvm.amdgcn.writelane.v2bf16(<2 x bfloat>, i32, <2 x bfloat>)

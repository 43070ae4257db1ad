; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 -O2 %s -o -

; A typed load.
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: TBUFFER_LOAD_FORMAT_XYZW_IDXEN [Instruction Selection]
; shows: illegal-operand machine-verifier

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %struct.tbuffer.load = call <4 x i32> @llvm.amdgcn.struct.tbuffer.load.v4i32(<4 x i32> zeroinitializer, i32 0, i32 0, i32 %v0, i32 73, i32 0)
  store <4 x i32> %struct.tbuffer.load, ptr addrspace(1) %v1, align 16
  ret void
}

declare <4 x i32> @llvm.amdgcn.struct.tbuffer.load.v4i32(<4 x i32>, i32, i32, i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O2 %s -o -

; The s_and_b32 of EXEC that follows a dual-source export's strict mode is put between a compare and the select that reads its SCC.
; pass: si-wqm
; releases: bad 24; good 22-23
; says: Using an undefined physical register [SI Whole Quad Mode]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps float @main(i32 inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s0, 0
  call void @llvm.amdgcn.kill(i1 false)
  %wqm = call float @llvm.amdgcn.wqm.f32(float 0.0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %wqm, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.exp.i32(i32 21, i32 1, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  %select = select i1 %icmp, i32 0, i32 1
  %bitcast = bitcast i32 %select to float
  ret float %bitcast
}

declare void @llvm.amdgcn.kill(i1)
declare float @llvm.amdgcn.wqm.f32(float)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)

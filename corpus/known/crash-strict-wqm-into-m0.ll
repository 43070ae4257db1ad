; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-amd-amdpal -mcpu=gfx950 -O2 %s -o -

; The result of strict.wqm is coalesced with M0, which gives $m0 = STRICT_WQM. The pass faults while it frees a live
; interval; likely it takes M0 for a virtual register. In some runs it goes on, and the machine verifier fails.
; pass: si-wqm
; releases: bad 24; good none; other 22-23
; says: fault [SI Whole Quad Mode]
; found by: wavefuzz
; shows: signal

define amdgpu_gs float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 %v0, ptr addrspace(1) %v1) denormal_fpenv(float: preservesign) {
entry:
  %strict.wqm = call i32 @llvm.amdgcn.strict.wqm.i32(i32 0)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %strict.wqm) convergent
  ret float 0.0
}

declare i32 @llvm.amdgcn.strict.wqm.i32(i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)

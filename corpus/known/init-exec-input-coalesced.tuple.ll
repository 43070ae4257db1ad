; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O1 -global-isel %s -o -

; The same with a wider vector, which only the machine verifier reports.
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: S_BFE_U32 [SI Whole Quad Mode]
; shows: compiler-error machine-verifier illegal-operand

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 24)
  %insertelement = insertelement <8 x i32> zeroinitializer, i32 %s0, i32 1
  store <8 x i32> %insertelement, ptr addrspace(1) %v0, align 32
  ret void
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)

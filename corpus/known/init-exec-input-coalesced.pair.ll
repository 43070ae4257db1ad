; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 -global-isel %s -o -

; The input is part of a vector, and s_bfe_u32 is given the whole pair. LLVM 24 encodes that as the first
; register of the pair, before it is set.
; releases: bad 22-24; good none
; says: fault [Verify generated machine code]
; shows: compiler-error machine-verifier illegal-operand miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 8)
  %insertelement = insertelement <2 x i32> zeroinitializer, i32 %s0, i32 0
  store <2 x i32> %insertelement, ptr addrspace(1) %v0, align 8
  ret void
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)

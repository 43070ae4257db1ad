; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -

; On gfx6 and gfx7, where the assembly text is checked.
; releases: bad 22-24; good none
; shows: illegal-operand

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec(i64 8718896845386738141)
  store i32 0, ptr addrspace(1) %s0, align 4
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)

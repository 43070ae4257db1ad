; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -

; The same in LDS, with 15 bytes that are aligned to 8.
; releases: bad 23-24; good 22
; says: cannot lower memory intrinsic in address space N [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_gs void @main(ptr addrspace(3) inreg %s0) {
entry:
  call void @llvm.memmove.p3.p3.i32(ptr addrspace(3) align 8 %s0, ptr addrspace(3) align 8 %s0, i32 15, i1 false)
  ret void
}

declare void @llvm.memmove.p3.p3.i32(ptr addrspace(3), ptr addrspace(3), i32, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O1 %s -o -

; At -O1, where LLVM 23 and 24 still make the truncating store.
; releases: bad 22-24; good none
; says: Cannot select: ch = store [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_kernel void @main(ptr addrspace(1) %s0, <5 x float> %s1) {
entry:
  %fptrunc = fptrunc <5 x float> %s1 to <5 x half>
  store <5 x half> %fptrunc, ptr addrspace(1) %s0, align 16
  ret void
}

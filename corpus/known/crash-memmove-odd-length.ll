; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -

; A memmove of 7, 11, 13, 14 or 15 bytes that is aligned to 4 or more is left for a library call, and AMDGPU has
; no library. Likely its last access is planned to overlap the one before, and the expansion gives up when that
; is misaligned.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; says: cannot lower memory intrinsic in address space N [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps void @main(ptr addrspace(3) inreg %s0, ptr addrspace(3) inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.memmove.p3.p3.i32(ptr addrspace(3) align 16 %s0, ptr addrspace(3) align 16 %s1, i32 15, i1 false)
  ret void
}

declare void @llvm.memmove.p3.p3.i32(ptr addrspace(3), ptr addrspace(3), i32, i1)

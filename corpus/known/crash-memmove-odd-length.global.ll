; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -

; In global memory the message is another.
; releases: bad 24; good 22; other 23
; says: unsupported libcall legalization
; shows: compiler-error

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) align 8 %s1, ptr addrspace(1) align 8 %s1, i32 11, i1 false)
  ret void
}

declare void @llvm.memmove.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)

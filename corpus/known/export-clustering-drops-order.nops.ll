; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x8002645e48

; Two s_nop change places.
; releases: bad 22-24; good none
; shows: nop-order

define amdgpu_ps float @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  store double 0.0, ptr addrspace(1) %v0, align 8
  call void @llvm.amdgcn.exp.i32(i32 4, i32 2, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  call void @llvm.amdgcn.s.nop(i16 12)
  call void @llvm.amdgcn.exp.i32(i32 6, i32 4, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  call void @llvm.amdgcn.s.nop(i16 15)
  ret float 0.0
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare void @llvm.amdgcn.s.nop(i16)

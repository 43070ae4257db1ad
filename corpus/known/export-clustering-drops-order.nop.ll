; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; An s_nop and a message change places.
; releases: bad 22-24; good none
; shows: nop-order

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.exp.i32(i32 3, i32 3, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 0) convergent
  call void @llvm.amdgcn.exp.i32(i32 0, i32 8, i32 0, i32 0, i32 undef, i32 0, i1 false, i1 false)
  call void @llvm.amdgcn.s.nop(i16 10)
  ret float 0.0
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare void @llvm.amdgcn.s.sendmsghalt(i32, i32)
declare void @llvm.amdgcn.s.nop(i16)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; The same before register allocation.
; releases: bad 22-24; good none
; shows: nop-order

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0) convergent
  call void @llvm.amdgcn.exp.f32(i32 0, i32 11, float 0.0, float 0.0, float 0.0, float 0.0, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float 0.0, float 0.0, float 0.0, float 0.0, i1 false, i1 false)
  call void @llvm.amdgcn.s.nop(i16 14)
  ret float 0.0
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.s.nop(i16)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xc011c27780
;   %v1 = 0x60000000

; Two stores change places.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_vs float @main(ptr addrspace(1) %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  store float 0.0, ptr addrspace(1) %v0, align 4
  call void @llvm.amdgcn.exp.f32(i32 12, i32 9, float 0.0, float 0.0, float 0.0, float 0.0, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 15, i32 6, float 0.0, float 0.0, float 0.0, float 0.0, i1 false, i1 false)
  store float 1.0, ptr addrspace(1) %v0, align 4
  store float 0.0, ptr addrspace(1) %v1, align 4
  ret float 0.0
}

declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -

; readlane of a 16-bit type has no promotion rule on chips where i16 is not legal. half and <2 x i16> fail
; with other messages.
; shows: fatal-error

define amdgpu_cs void @main(i16 %v0, ptr addrspace(1) %v1) {
entry:
  %readlane = call i16 @llvm.amdgcn.readlane.i16(i16 %v0, i32 0)
  store i16 %readlane, ptr addrspace(1) %v1, align 2
  ret void
}

declare i16 @llvm.amdgcn.readlane.i16(i16, i32)

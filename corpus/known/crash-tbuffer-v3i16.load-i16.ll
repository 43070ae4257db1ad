; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O3 %s -o -

; A load of i16 cannot be selected.
; releases: bad 22-23; good 24
; shows: fatal-error

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %raw.tbuffer.load = call i16 @llvm.amdgcn.raw.tbuffer.load.i16(<4 x i32> zeroinitializer, i32 0, i32 0, i32 13, i32 0)
  store i16 %raw.tbuffer.load, ptr addrspace(1) %v0, align 2
  ret void
}

declare i16 @llvm.amdgcn.raw.tbuffer.load.i16(<4 x i32>, i32, i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x8005aa97c0
;   %s1 = 0x100

; The offset of 0 for a uniform pointer is set in exact mode.
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, ptr addrspace(3) inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %image.atomic = call i32 @llvm.amdgcn.image.atomic.and.cube.i32.i32(i32 0, i32 0, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  store i32 %wqm, ptr addrspace(3) %s1, align 4
  store i32 0, ptr addrspace(1) %s0, align 8
  ret void
}

declare i32 @llvm.amdgcn.image.atomic.and.cube.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

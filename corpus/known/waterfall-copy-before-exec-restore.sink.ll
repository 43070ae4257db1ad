; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0[0] = 0
;   %v0[1] = 0
;   %v0[2] = 0
;   %v0[3] = 0
;   %v0[4] = 0
;   %v0[5] = 0
;   %v0[6] = 0
;   %v0[7] = 0
;   %v1 = 0x80305e6440

; machine-sink moves the copy of a half there.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(<8 x i32> %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %image.load = call half @llvm.amdgcn.image.load.mip.1d.f16.i32(i32 4, i32 0, i32 0, <8 x i32> %v0, i32 0, i32 0)
  store half %image.load, ptr addrspace(1) %v1, align 2
  ret void
}

declare half @llvm.amdgcn.image.load.mip.1d.f16.i32(i32, i32, i32, <8 x i32>, i32, i32)

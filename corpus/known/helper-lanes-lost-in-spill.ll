; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-amd-amdpal -mcpu=gfx1010 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = -2.0
;   %v1 = 0

; Registers are allocated after the switches of mode are placed, and spill code and copies run under whatever EXEC
; they land in. Here v0 is reloaded in exact mode, and then read by a DPP move in whole quad mode.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.raw.buffer.store.f32(float %v0, <4 x i32> <i32 879251008, i32 1072, i32 2147483647, i32 822177708>, i32 0, i32 0, i32 0)
  %mov.dpp = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %v1, i32 0, i32 15, i32 15, i1 true)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %mov.dpp)
  %bitcast = bitcast i32 %wqm to float
  ret float %bitcast
}

declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.wqm.i32(i32)

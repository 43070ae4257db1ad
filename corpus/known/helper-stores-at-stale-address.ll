; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0
;   %v1 = 0x60000004

; The pointer is copied to v[3:4] in exact mode. The wave then goes back to whole quad mode and stays there, so the
; helper lanes run global_store_dword with whatever those registers held.
; pass: si-wqm
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %image.atomic = call i32 @llvm.amdgcn.image.atomic.inc.2dmsaa.i32.i32(i32 0, i32 %v0, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  store i32 %wqm, ptr addrspace(1) %v1, align 4
  ret void
}

declare i32 @llvm.amdgcn.image.atomic.inc.2dmsaa.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

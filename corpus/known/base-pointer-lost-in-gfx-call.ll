; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xa037b7f640

; A function that realigns its stack keeps the old stack pointer in s34, which an amdgpu_gfx callee may overwrite.
; pass: prologepilog
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0) denormal_fpenv(float: preservesign) {
entry:
  %call = call amdgpu_gfx i32 @callee1(ptr addrspace(1) %v0) convergent
  ret void
}

define internal amdgpu_gfx i32 @callee1(ptr addrspace(1) %v0) convergent denormal_fpenv(float: preservesign) {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  %call = call amdgpu_gfx <2 x float> @callee2(i32 0) convergent
  %insertelement = insertelement <16 x half> zeroinitializer, half 0xH0000, i32 %mbcnt.lo
  %extractelement = extractelement <16 x half> %insertelement, i32 0
  store half %extractelement, ptr addrspace(1) %v0, align 2
  ret i32 0
}

define internal amdgpu_gfx <2 x float> @callee2(i32 %v0) convergent denormal_fpenv(float: preservesign) {
entry:
  %insertelement = insertelement <2 x float> zeroinitializer, float 0.0, i32 %v0
  ret <2 x float> %insertelement
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-amd-amdpal -mcpu=gfx908 -O3 %s -o -
; entry: @main
; input: exec=0x1020 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %v0 = 0x3ed0cabe
;   %v1 = 5*12, 12

; set.inactive counts helper lanes as active in a shader that uses whole quad mode. Since it became a v_cndmask_b32
; in whole-wave mode, it takes the EXEC from before that, which here is the exact one.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, i32 inreg %s1, i32 %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %image.atomic = call i32 @llvm.amdgcn.image.atomic.and.2darray.i32.i32(i32 0, i32 %v1, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v0, i32 0)
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %set.inactive, i32 265, i32 15, i32 15, i1 false)
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %update.dpp)
  %image.atomic.1 = call i32 @llvm.amdgcn.image.atomic.swap.2darray.i32.i32(i32 %strict.wwm, i32 %v1, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %s1)
  %bitcast = bitcast i32 %wqm to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.image.atomic.and.2darray.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
declare i32 @llvm.amdgcn.image.atomic.swap.2darray.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

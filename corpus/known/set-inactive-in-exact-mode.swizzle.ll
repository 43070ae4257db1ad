; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x200 memory=0x0

; Its result goes through a swizzle to wqm.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 0, i32 1)
  %ds.swizzle = call i32 @llvm.amdgcn.ds.swizzle(i32 %set.inactive, i32 32864)
  %wwm = call i32 @llvm.amdgcn.wwm.i32(i32 %ds.swizzle)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %wwm)
  %bitcast = bitcast i32 %wqm to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.wwm.i32(i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

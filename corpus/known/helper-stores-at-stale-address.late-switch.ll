; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-- -mcpu=gfx908 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x6025501b40
;   %v0 = 0

; Whole quad mode starts after the address is computed and lasts over the store, so helper lanes store at whatever
; their registers held.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %v0
  call void @llvm.amdgcn.image.store.1d.v4f16.i32(<4 x half> zeroinitializer, i32 15, i32 %v0, <8 x i32> zeroinitializer, i32 0, i32 1)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  %bitcast = bitcast i32 %wqm to float
  store float %bitcast, ptr addrspace(1) %address, align 4
  ret void
}

declare void @llvm.amdgcn.image.store.1d.v4f16.i32(<4 x half>, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)

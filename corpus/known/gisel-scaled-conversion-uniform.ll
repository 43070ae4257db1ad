; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdpal -mcpu=gfx1250 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x10400 memory=0x0
;   %v0 = 0x201fb118a8*16, 0x201fb118c0

; cvt.scale takes its scale by lane, yet with uniform operands its result is read from the first lane.
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) %v0) {
entry:
  %cvt.scale.pk8.f16.fp4 = call <8 x half> @llvm.amdgcn.cvt.scale.pk8.f16.fp4(i32 1, i32 -1099882244, i32 1)
  %extractelement = extractelement <8 x half> %cvt.scale.pk8.f16.fp4, i32 0
  store half %extractelement, ptr addrspace(1) %v0, align 2
  ret void
}

declare <8 x half> @llvm.amdgcn.cvt.scale.pk8.f16.fp4(i32, i32, i32)

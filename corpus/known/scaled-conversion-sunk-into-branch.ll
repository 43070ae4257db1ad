; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O2 %s -o -
; entry: @main
; input: exec=0x40004 memory=0x0
;   %v0 = 0*18, 1
;   %v1 = 6
;   %v2 = 0x1026edd2c8

; cvt.scale is convergent, but v_cvt_scale_pk8_bf16_fp4 is sunk into a divergent branch with the shift that makes
; its scale. It reads that scale from lane 18, which is off there. This is arguable: the lane that scale_sel
; picks is inferred from MLIR's description.
; pass: machine-sink
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_hs void @main(i32 %v0, i32 %v1, ptr addrspace(1) %v2) denormal_fpenv(float: preservesign) {
entry:
  %shl = shl i32 %v1, 16
  %cvt.scale.pk8.bf16.fp4 = call <8 x bfloat> @llvm.amdgcn.cvt.scale.pk8.bf16.fp4(i32 1, i32 %shl, i32 3)
  %extractelement = extractelement <8 x bfloat> %cvt.scale.pk8.bf16.fp4, i32 0
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  ret void

bb2:
  store bfloat %extractelement, ptr addrspace(1) %v2, align 2
  ret void
}

declare <8 x bfloat> @llvm.amdgcn.cvt.scale.pk8.bf16.fp4(i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 -filetype=obj

; With bound_ctrl true, the bytes of v_permlanex16_b32 also have neg and abs set on src1. The text shows only
; op_sel:[0,1], and LLVM 22 does not decode the bytes. Whether a chip ignores those bits is not known.
; pass: amdgpu-isel
; releases: bad 15-16; good 9-14, 17-24
; found by: wavefuzz
; shows: undecodable text-differs

define amdgpu_cs float @main(i32 inreg %lo, i32 inreg %hi, i32 %x) {
  %v = call i32 @llvm.amdgcn.permlanex16(i32 0, i32 %x, i32 %lo, i32 %hi, i1 false, i1 true)
  %f = bitcast i32 %v to float
  ret float %f
}
declare i32 @llvm.amdgcn.permlanex16(i32, i32, i32, i32, i1, i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x41 memory=0x0
;   %s0 = 0x5e61
;   %v0 = 0

; To fold an SGPR that src0 cannot take, the operands of v_sub_nc_u32_e64_dpp are commuted. DPP stays with
; src0, so the wrong value is read from another lane, and the subtraction is also reversed.
; pass: si-fold-operands
; releases: bad 18-23; good 24
; upstream: https://github.com/llvm/llvm-project/pull/218393
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s0, i32 298, i32 15, i32 15, i1 false)
  %usub.sat = call i32 @llvm.usub.sat.i32(i32 %update.dpp, i32 %v0)
  %bitcast = bitcast i32 %usub.sat to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.usub.sat.i32(i32, i32)

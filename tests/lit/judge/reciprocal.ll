; The short division for 24-bit operands is wrong or right depending on how v_rcp rounds.
; REQUIRES: llvm-22
; RUN: %exits 1 wavefuzz check %s --backend llvm-22 -mcpu=gfx900 | FileCheck %s
; CHECK: miscompile [return]: {{.*}} (reciprocal-dependent)

define amdgpu_ps float @main(i32 %a) {
  %x = or i32 %a, 13200986
  %low = and i32 %x, 13200987
  %small = and i32 %a, 2
  %y = or i32 %small, 1
  %quotient = udiv i32 %low, %y
  %result = bitcast i32 %quotient to float
  ret float %result
}

; The short division for 24-bit operands is wrong even if v_rcp is correctly rounded.
; REQUIRES: llvm-22
; RUN: %exits 1 wavefuzz check %s --backend llvm-22 -mcpu=gfx900 | FileCheck %s
; CHECK: miscompile [return]: lane {{[0-9]+}} returns a wrong value

define amdgpu_ps float @main(i32 %a) {
  %x = or i32 %a, 13200986
  %low = and i32 %x, 13200987
  %small = and i32 %a, 2
  %y = or i32 %small, 1
  %quotient = udiv i32 %low, %y
  %result = bitcast i32 %quotient to float
  ret float %result
}

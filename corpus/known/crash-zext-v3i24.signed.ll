; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-amd-amdpal -mcpu=gfx1010 -O3 %s -o -

; So does a sext.
; releases: bad 22-24; good none
; says: Do not know how to promote this operator's operand! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %trunc = trunc i32 %s0 to i24
  %insertelement = insertelement <3 x i24> zeroinitializer, i24 %trunc, i32 0
  %sext = sext <3 x i24> %insertelement to <3 x i32>
  store <3 x i32> %sext, ptr addrspace(1) %v0, align 16
  ret void
}

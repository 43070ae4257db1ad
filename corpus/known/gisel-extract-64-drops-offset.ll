; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x10 memory=0x0
;   %s0 = 4
;   %v0 = 4
;   %v1 = 0x60000020

; The index is split into a base and a constant. To read the two words of an element in VGPRs, the base is
; doubled, and the constant is never added back.
; pass: regbankselect
; releases: bad 11-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, i32 %v0, ptr addrspace(1) %v1) {
entry:
  %insertelement = insertelement <16 x double> zeroinitializer, double 1.0, i32 %v0
  %add = add i32 %s0, 1
  %extractelement = extractelement <16 x double> %insertelement, i32 %add
  store double %extractelement, ptr addrspace(1) %v1, align 8
  ret void
}

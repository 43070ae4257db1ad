; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0x60000000

; The -0 is the fneg of an element that is known to be 0.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(i32 %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %lshr = lshr i32 %v0, 26
  %insertelement = insertelement <4 x i32> zeroinitializer, i32 %lshr, i32 0
  %bitcast = bitcast <4 x i32> %insertelement to <8 x half>
  %fneg = fneg <8 x half> %bitcast
  store <8 x half> %fneg, ptr addrspace(1) %v1, align 16
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x60000000
;   %v1 = 242

; The byte comes from a sext, and goes to a conversion.
; releases: bad 22-24; good none
; shows: miscompile

define void @main(ptr addrspace(1) %v0, i32 %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %trunc = trunc i32 %v1 to i8
  %sext = sext i8 %trunc to i32
  %insertelement = insertelement <2 x i32> zeroinitializer, i32 %sext, i32 0
  %bitcast = bitcast <2 x i32> %insertelement to <4 x half>
  %fpext = fpext <4 x half> %bitcast to <4 x float>
  store <4 x float> %fpext, ptr addrspace(1) %v0, align 16
  ret void
}

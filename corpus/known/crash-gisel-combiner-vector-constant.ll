; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O0 -global-isel %s -o -

; To read a 64-bit element, its index is doubled. When that index is an element of a constant that was cast to
; <2 x i16>, the G_SHL gets no register as its operand, and llc faults on it in the next combiner.
; pass: regbankselect
; releases: bad 17-22; good 23-24
; found by: wavefuzz
; shows: signal machine-verifier

define amdgpu_cs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %bitcast = bitcast i32 0 to <2 x i16>
  %extractelement = extractelement <2 x i16> %bitcast, i32 0
  %sext = sext i16 %extractelement to i32
  %insertelement = insertelement <8 x double> zeroinitializer, double 0.0, i32 %v0
  %extractelement.1 = extractelement <8 x double> %insertelement, i32 %sext
  store double %extractelement.1, ptr addrspace(1) %v1, align 8
  ret void
}

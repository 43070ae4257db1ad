; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 -global-isel %s -o -

; The legalizer deletes a G_BITCAST from <2 x i8> to half, and leaves its user reading a register that nothing
; defines. Without the machine verifier, llc faults in the next combiner.
; pass: legalizer
; releases: bad 23; good 19, 22, 24
; found by: wavefuzz
; shows: machine-verifier signal

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %trunc = trunc i32 %s0 to i8
  %insertelement = insertelement <2 x i8> zeroinitializer, i8 %trunc, i32 0
  %bitcast = bitcast <2 x i8> %insertelement to half
  store half %bitcast, ptr addrspace(1) %v0, align 2
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O0 -global-isel %s -o -

; A store of a float that is split into bytes takes its bits with a COPY from f32 to i32, where it needs a
; G_BITCAST. The code that comes out is right.
; pass: legalizer
; releases: bad 23-24; good 22
; says: Copy Instruction is illegal with mismatching types: COPY [Legalizer]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(ptr %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  store float 0.0, ptr %v0, align 1
  ret void
}

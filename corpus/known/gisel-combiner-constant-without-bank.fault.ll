; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 -global-isel %s -o -

; With 16-bit elements, llc faults in instruction selection.
; releases: bad 23-24; good none; unchecked 22
; says: fault [InstructionSelect]
; shows: signal

define amdgpu_hs void @main(ptr addrspace(1) %v0, i16 %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %insertelement = insertelement <3 x i16> <i16 1, i16 1, i16 1>, i16 %v1, i32 0
  %xor = xor <3 x i16> <i16 1, i16 1, i16 1>, %insertelement
  store <3 x i16> %xor, ptr addrspace(1) %v0, align 8
  ret void
}

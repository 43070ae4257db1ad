; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O3 -global-isel %s -o -

; Without the verifier, selection faults on such a constant, here from a sum of <5 x i16>.
; releases: bad 23-24; good none; other 22
; says: fault [InstructionSelect]
; shows: signal

define amdgpu_gs void @main(i16 %v0, ptr addrspace(1) %v1) {
entry:
  %insertelement = insertelement <5 x i16> zeroinitializer, i16 %v0, i32 2
  %add = add <5 x i16> %insertelement, <i16 1, i16 1, i16 1, i16 1, i16 1>
  %xor = xor <5 x i16> %insertelement, %add
  store <5 x i16> %xor, ptr addrspace(1) %v1, align 16
  ret void
}

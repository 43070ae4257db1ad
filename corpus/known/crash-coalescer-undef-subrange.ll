; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 -global-isel %s -o -

; After coalescing, an add reads an undefined element of a vector with no undef flag and no live subrange. llc
; faults later, when it renames disconnected subregisters.
; pass: register-coalescer
; releases: bad 11-12, 22; good 13-21, 23-24
; found by: wavefuzz
; shows: signal machine-verifier

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %insertelement = insertelement <8 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>, i32 %v1, i32 0
  %insertelement.1 = insertelement <8 x i32> %insertelement, i32 0, i32 3
  %bitcast = bitcast <8 x i32> %insertelement.1 to <4 x i64>
  %insertelement.2 = insertelement <8 x i32> undef, i32 %v1, i32 0
  %insertelement.3 = insertelement <8 x i32> %insertelement.2, i32 0, i32 2
  %insertelement.4 = insertelement <8 x i32> %insertelement.3, i32 0, i32 5
  %bitcast.1 = bitcast <8 x i32> %insertelement.4 to <4 x i64>
  %add = add <4 x i64> %bitcast.1, <i64 1, i64 1, i64 1, i64 1>
  store <4 x i64> %add, ptr addrspace(1) %v0, align 16
  store <4 x i64> %bitcast, ptr addrspace(1) %s0, align 16
  store <4 x i64> %bitcast.1, ptr addrspace(1) %v0, align 16
  ret void
}

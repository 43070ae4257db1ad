; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; A word of a vector that is partly undefined is copied, which ACO's own validator refuses.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(ptr addrspace(1) %v0) {
entry:
  %insertelement = insertelement <6 x i32> undef, i32 0, i32 0
  %bitcast = bitcast <6 x i32> %insertelement to <3 x i64>
  %add = add <3 x i64> %bitcast, <i64 1, i64 1, i64 1>
  store <3 x i64> %add, ptr addrspace(1) %v0, align 32
  ret void
}

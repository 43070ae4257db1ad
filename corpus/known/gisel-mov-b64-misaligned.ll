; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O3 -global-isel %s -o -

; The stores are merged into one of three words, whose last two are set by v_mov_b64 v[5:6], 0. On gfx90a and
; later a pair must start at an even register. Likely the move is coalesced into the tuple without that
; constraint.
; pass: register-coalescer
; releases: bad 22; good 20-21, 23-24
; found by: wavefuzz
; shows: illegal-operand machine-verifier compiler-error

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0) {
entry:
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 3
  store i32 1, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 4
  store i64 0, ptr addrspace(1) %address.1, align 8
  ret void
}

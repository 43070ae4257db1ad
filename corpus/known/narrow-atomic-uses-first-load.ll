; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x3 memory=0x0

; In the cmpxchg loop, the byte is taken from the load ahead of the loop and not from the phi, so a retry
; stores a stale result. Likely the shift by 0 is simplified through the phi while that has only one incoming
; value.
; pass: atomic-expand
; releases: bad 16-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %inttoptr = inttoptr i32 0 to ptr addrspace(3)
  %address = getelementptr i32, ptr addrspace(3) %inttoptr, i32 0
  %atomicrmw = atomicrmw uinc_wrap ptr addrspace(3) %address, i8 1 syncscope("agent") acq_rel
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0xc memory=0x0
;   %v0 = 8*3, 0
;   %v1 = 0x10fffff408*3, 0x10fffff40c

; The exchange of an i8 is widened to a loop on the whole word, with no freeze of its value. The value is
; poison here (ctlz of 0), its mask is dropped, and v_and_or_b32 sets bytes that the IR never stores to.
; pass: atomic-expand
; releases: bad 20-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %trunc = trunc i32 %v0 to i8
  %ctlz = call i8 @llvm.ctlz.i8(i8 %trunc, i1 true)
  %atomicrmw = atomicrmw xchg ptr addrspace(1) %v1, i8 %ctlz acquire
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1)

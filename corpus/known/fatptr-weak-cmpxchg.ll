; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; Buffer fat pointer lowering fills in the success flag of a cmpxchg only for the strong form and leaves it
; poison for the weak form. The code returns the success value even when the comparison fails.
; releases: bad 19-22; good 23-24
; found by: FuzzX m096
; shows: miscompile

define amdgpu_cs float @main(ptr addrspace(7) inreg %p, i32 %a, i32 %b) {
  %x = cmpxchg weak ptr addrspace(7) %p, i32 %a, i32 %b monotonic monotonic
  %ok = extractvalue { i32, i1 } %x, 1
  %r = select i1 %ok, float 1.0, float 2.0
  ret float %r
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1c4c
;   %s0 = 0
;   %s1 = 0x27fac7fffffff000000700929b0c0
;   %v0 = 0x60000000

; The flag is stored; as it is poison, the store is dropped.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(7) inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %cmpxchg = cmpxchg weak ptr addrspace(7) %s1, i32 0, i32 0 syncscope("agent") seq_cst monotonic
  %extractvalue = extractvalue { i32, i1 } %cmpxchg, 1
  store i1 %extractvalue, ptr addrspace(1) %v0, align 1
  ret void
}

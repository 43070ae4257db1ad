; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdhsa -mcpu=gfx90a -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x501a9bd180

; At -O0 the VGPR that holds spilled SGPRs is itself spilled, in all lanes, to a2. The caller's inactive lanes of a2
; are not saved.
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define void @main(ptr addrspace(1) %v0) {
entry:
  %atomicrmw = atomicrmw and ptr addrspace(1) %v0, i32 0 syncscope("wavefront") release
  ret void
}

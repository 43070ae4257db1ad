; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdpal -mcpu=gfx1250 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x30223b8300
;   %v0 = 0xc0fffffff0

; An atomic on a byte becomes flat_atomic_cmpswap_b32 on its word, and keeps its wavefront scope. So it writes back a cached
; copy of the other three bytes, over what another agent stores there and then releases. That is wrong only if an atomic of
; narrow scope works on a stale copy and makes the whole word dirty, as the emulator assumes.
; pass: atomic-expand
; releases: bad 22, 24; good 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, ptr inreg %s1, ptr addrspace(1) %v0) {
entry:
  %atomicrmw = atomicrmw add ptr %s1, i8 0 syncscope("wavefront") monotonic
  %address = getelementptr i16, ptr %s1, i32 7
  %load = load atomic i16, ptr %address acquire, align 2
  %zext = zext i16 %load to i32
  store i32 %zext, ptr addrspace(1) %v0, align 4
  %load.1 = load i32, ptr %s1, align 4
  %bitcast = bitcast i32 %load.1 to float
  ret float %bitcast
}

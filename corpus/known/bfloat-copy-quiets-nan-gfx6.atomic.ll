; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-amd-amdpal -mcpu=gfx600 -O0 %s -o -
; entry: @main
; input: exec=0x200000 memory=0x2471
;   %s0 = 0
;   %s1 = 0x202330ec00
; The multiplication by 1 flushes a denormal before the compare of an atomic loop, which then never ends.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1) denormal_fpenv(float: preservesign) {
entry:
  %atomicrmw = atomicrmw fmax ptr addrspace(1) %s1, <2 x bfloat> zeroinitializer syncscope("workgroup") monotonic
  ret float 0.0
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x40000000

; The getelementptr has no inbounds, so its offset 4 * 0x40000000 wraps to 0 and the load reads element 7. The
; array becomes a vector that is indexed with 0x40000007, and v_movrels_b32 reads outside it.
; pass: amdgpu-promote-alloca
; releases: bad 21-24; good 11-20
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, i32 inreg %s1) {
entry:
  %alloca = alloca [8 x i32], align 16, addrspace(5)
  %address = getelementptr i32, ptr addrspace(5) %alloca, i32 4
  store <4 x i32> zeroinitializer, ptr addrspace(5) %address, align 16
  %address.1 = getelementptr i32, ptr addrspace(5) %alloca, i32 %s1
  %address.2 = getelementptr i32, ptr addrspace(5) %address.1, i32 7
  %load = load i32, ptr addrspace(5) %address.2, align 4
  %bitcast = bitcast i32 %load to float
  ret float %bitcast
}

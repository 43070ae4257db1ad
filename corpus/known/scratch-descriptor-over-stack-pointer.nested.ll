; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x20 memory=0x12bf
;   %s0 = 0
;   %s1 = 0x2034f51780
;   %v0 = 0x6030c49f00

; The callee makes a call of its own, and overwrites s34 of the descriptor.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, ptr addrspace(1) %v0) "amdgpu-num-sgpr"="40" {
entry:
  %load = load <8 x i32>, ptr addrspace(4) %s1, align 4
  call amdgpu_gfx void @callee1() convergent
  store <8 x i32> %load, ptr addrspace(1) %v0, align 16
  store <8 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  ret void
}

define internal amdgpu_gfx void @callee1() convergent {
entry:
  %call = call amdgpu_gfx half @callee2() convergent
  ret void
}

define internal amdgpu_gfx half @callee2() convergent {
entry:
  ret half 0xH0000
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-amd-amdpal -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x1a5b
;   %s0 = 0
;   %s1 = 0x201e1f4d80
;   %s2[0] = 0x440a080
;   %s2[1] = 1072
;   %s2[2] = 0x7fffffff
;   %s2[3] = 0x27fac
;   %s3 = 0x4000027fac7fffffff00000040041bb1c0
;   %v0 = 0x800d4c6340+1048576*64
;   %v1 = 0xc2fb779f, 0xbe37dcc3, 0xc26fe0dd, 0x41bcabcc, 0.0, 0xbe37dcc3, -5.5, 0xc1297a43, 0xc36b6dc2,
;     0x41bcabcc, 0x43bcea45, 0xc1fe63be*2, 0x59800001, -1.0, 0xc18e23bb, 0xc1fe63be, 2.5, 0x3d51b8ed,
;     4.0, 0xc2fb779f, 0xc26fe0dd, -1.0, 0x41bcabcc, 0x3d51b8ed, 0x43bcea45, 2.5, -3.0, 0x40ebcadc, 0xbe37dcc3,
;     0x3d51b8ed, 0xbe37dcc3, 1.5, 0x4319a85f, 0x43bcea45, 1024.0, 0x42fbf8be, 0xc36b6dc2, 0x42fbf8be,
;     -15.0, 1.0, -9.5, 0x4319a85f, 4.0, 0xc1fe63be, -0.0, 2.5, 3.5, 0xbe37dcc3, 2.0, 1.0, 6.25, 0xbe37dcc3,
;     0x43bcea45, 2.0, 0xbe37dcc3, -1.5, 0.0, -15.0, 0.5, 0xc2fb779f, -1.0, 1.0, 1.5
;   %v2 = 0x800d4c7340+1048576*64
;   %v3 = 0x800d4c6360+1048576*64
;   %s4 = 0x201e1f4da0

; Under a limit of 48 SGPRs the shader keeps its scratch descriptor in s[40:43], which an amdgpu_gfx callee need not
; save. The first callee overwrites s40, and the store of a stack argument for the second goes astray.
; pass: prologepilog
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, <4 x i32> inreg %s2, ptr addrspace(7) inreg %s3, ptr addrspace(1) %v0, float %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3, ptr addrspace(1) inreg %s4) "amdgpu-num-sgpr"="48" denormal_fpenv(float: preservesign) {
entry:
  %load = load <8 x i32>, ptr addrspace(1) %s1, align 4
  %load.1 = load <4 x i32>, ptr addrspace(1) %s4, align 4
  %call = call amdgpu_gfx float @callee1(float 0xBFC6FB9860000000, ptr addrspace(1) %v0) convergent
  %call.1 = call amdgpu_gfx float @callee2(<16 x i32> undef, <16 x i32> undef, float %v1) convergent
  %load.2 = load atomic i32, ptr addrspace(7) %s3 syncscope("agent") acquire, align 4
  %icmp = icmp slt i32 %load.2, 126
  br i1 %icmp, label %bb1, label %bb3

bb1:
  br label %bb2

bb2:
  br label %bb3

bb3:
  store <8 x i32> %load, ptr addrspace(1) %v3, align 16
  store <4 x i32> %load.1, ptr addrspace(1) %v2, align 16
  ret float 0.0
}

define internal amdgpu_gfx float @callee1(float %v0, ptr addrspace(1) %v1) noinline convergent denormal_fpenv(float: dynamic) {
entry:
  %fdiv = fdiv float %v0, -3.0
  store float %fdiv, ptr addrspace(1) %v1, align 4
  ret float %fdiv
}

define internal amdgpu_gfx float @callee2(<16 x i32> %v0, <16 x i32> %v1, float %v2) noinline convergent strictfp denormal_fpenv(float: preservesign) {
entry:
  ret float %v2
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x10fffff440
;   %s1 = 0x20133a7080
;   %v0 = 0x60fffffff0

; It takes uniform loads to fill the SGPRs, so bisection names amdgpu-annotate-uniform.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="40" {
entry:
  %load = load <8 x i32>, ptr addrspace(1) %s0, align 4
  %atomicrmw = atomicrmw max ptr addrspace(1) %s1, i32 0 monotonic
  store <8 x i32> %load, ptr addrspace(1) %v0, align 16
  store <8 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  store <4 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  store <2 x i32> zeroinitializer, ptr addrspace(1) %v0, align 8
  ret float 0.0
}

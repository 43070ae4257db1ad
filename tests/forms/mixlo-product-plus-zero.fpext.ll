; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = -1.0
;   %s1 = 0x50fffffff0

; Extended again.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_kernel void @main(float %s0, ptr addrspace(1) %s1) {
entry:
  %fmul = fmul float 0.0, %s0
  %fptrunc = fptrunc float %fmul to half
  %fpext = fpext half %fptrunc to float
  store float %fpext, ptr addrspace(1) %s1, align 16
  ret void
}

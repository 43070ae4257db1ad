; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0xc007b42a00
;   %s2 = 0.0

; The product is negated as a float.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, float inreg %s2) {
entry:
  %fmul = fmul float %s2, 0.0
  %fneg = fneg float %fmul
  %fptrunc = fptrunc float %fneg to half
  store half %fptrunc, ptr addrspace(1) %s1, align 2
  ret void
}

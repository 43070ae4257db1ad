; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x24e1
;   %s0 = 0
;   %s1 = 0x40fffffff0
;   %s2[0] = 0
;   %s2[1] = 0
;   %s2[2] = 0
;   %s2[3] = 0
;   %s2[4] = 0
;   %s2[5] = 0
;   %s2[6] = 0
;   %s2[7] = 0

; At -O0, where the callee spills.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, <8 x i32> inreg %s2) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="40" {
entry:
  %call = call amdgpu_gfx i32 @callee1(i32 inreg %s0, i32 0, ptr addrspace(1) %s1) convergent
  store <8 x i32> %s2, ptr addrspace(1) %s1, align 16
  ret float 0.0
}

define internal amdgpu_gfx i32 @callee1(i32 inreg %s0, i32 %v0, ptr addrspace(1) %v1) convergent {
entry:
  store i32 %v0, ptr addrspace(1) %v1, align 4
  ret i32 %s0
}

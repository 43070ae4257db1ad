; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x10298eb940
;   %s1[0] = 0
;   %s1[1] = 0
;   %s1[2] = 0
;   %s1[3] = 0
;   %s1[4] = 0
;   %s1[5] = 0
;   %s1[6] = 0
;   %s1[7] = 0
;   %s2[0] = 0
;   %s2[1] = 0
;   %s2[2] = 0
;   %s2[3] = 0
;   %v0 = 0x20030bc2c0

; With "amdgpu-num-sgpr" at -O0, the pair that is kept for copies of EXEC (s_or_saveexec_b64 s[34:35], -1)
; lies inside the scratch descriptor s[32:35], so spills go to a stray address. Likely both are reserved at
; the top of the allowed registers, each without regard to the other.
; pass: prologepilog
; releases: bad 18-24; good 10-17
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(ptr addrspace(4) inreg %s0, <8 x i32> inreg %s1, <4 x i32> inreg %s2, ptr addrspace(1) %v0) "amdgpu-num-sgpr"="40" {
entry:
  %load = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %load.1 = load <4 x i32>, ptr addrspace(4) %s0, align 4
  %load.2 = load <4 x i32>, ptr addrspace(4) %s0, align 4
  br label %bb1

bb1:
  store <8 x i32> %load, ptr addrspace(1) %v0, align 16
  store <4 x i32> %load.1, ptr addrspace(1) %v0, align 16
  store <4 x i32> %load.2, ptr addrspace(1) %v0, align 16
  store <4 x i32> %s2, ptr addrspace(1) %v0, align 16
  store <8 x i32> %s1, ptr addrspace(1) %v0, align 16
  ret float 0.0
}

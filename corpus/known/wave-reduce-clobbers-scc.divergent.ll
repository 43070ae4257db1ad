; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x200e5fc740
;   %s1 = 0x200e5fc75c
;   %s2 = 1
;   %v0 = 0

; With a divergent operand, SCC is read after the loop of the reduction.
; releases: bad 22-23; good 24
; shows: miscompile machine-verifier

define amdgpu_ps float @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s2, 0
  %wave.reduce.umin = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %v0, i32 1)
  %select = select i1 %icmp, i32 0, i32 65
  store i32 %select, ptr addrspace(1) %s0, align 4
  store i32 %wave.reduce.umin, ptr addrspace(1) %s1, align 4
  ret float 0.0
}

declare i32 @llvm.amdgcn.wave.reduce.umin.i32(i32, i32)

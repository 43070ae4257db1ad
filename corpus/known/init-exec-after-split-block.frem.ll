; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %v0 = 0xb01abb0600

; The expansion of frem splits the block.
; releases: bad 22-24; good none
; shows: miscompile init-exec-first

define amdgpu_ps void @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %frem = frem float 4.0, 0.0
  call void @llvm.amdgcn.init.exec.from.input(i32 %s1, i32 9)
  store float %frem, ptr addrspace(1) %v0, align 4
  ret void
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)

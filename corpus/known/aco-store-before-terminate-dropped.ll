; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x503ef34400

; A store is removed because a later one overwrites it, though OpTerminateInvocation stands between them.
; pass: NIR
; releases: Mesa bad 22, 26; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %address = getelementptr i32, ptr addrspace(1) %s1, i32 5
  store i32 1, ptr addrspace(1) %address, align 4
  call void @llvm.amdgcn.kill(i1 false)
  %address.1 = getelementptr i32, ptr addrspace(1) %s1, i32 5
  store i32 0, ptr addrspace(1) %address.1, align 4
  ret void
}

declare void @llvm.amdgcn.kill(i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x269e
;   %s0 = 0
;   %s1 = 0x110
;   %s2 = 0x100
;   %v0 = 0x60fffffb10

; The callee changes M0 for a writelane.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(3) inreg %s1, ptr addrspace(3) inreg %s2, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %load = load i32, ptr addrspace(3) %s2, align 2
  store i32 %load, ptr addrspace(1) %v0, align 2
  %call = call amdgpu_gfx i64 @callee2(i64 0) convergent
  %load.1 = load i32, ptr addrspace(3) %s1, align 16
  %bitcast = bitcast i32 %load.1 to float
  ret float %bitcast
}

define internal amdgpu_gfx i64 @callee2(i64 %v0) convergent {
entry:
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 0)
  %writelane = call i64 @llvm.amdgcn.writelane.i64(i64 %v0, i32 %readfirstlane, i64 0)
  ret i64 %writelane
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i64 @llvm.amdgcn.writelane.i64(i64, i32, i64)

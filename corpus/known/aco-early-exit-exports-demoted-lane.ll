; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x300000000000000 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %s2 = 0
;   %v0 = 15*57, 0x27ce5235
;   %v1 = 0*57, 1
;   %v2 = 0x3030106e40
;   %v3 = 0

; Once no live lane is left, the wave jumps to the export of its early exit. EXEC still holds a lane that was
; demoted, and so that lane is exported as valid.
; pass: ACO
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 %v0, i32 %v1, ptr addrspace(1) %v2, i32 %v3) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v1, 0
  call void @llvm.amdgcn.wqm.demote(i1 %icmp)
  %icmp.1 = icmp ne i32 %v0, 15
  %icmp.2 = icmp ne i32 %s2, 0
  br label %bb2

bb1:
  %icmp.3 = icmp ne i32 %s1, 0
  br i1 %icmp.3, label %bb2, label %bb5

bb2:
  %icmp.4 = icmp ne i32 %s0, 0
  store float 0.0, ptr addrspace(1) %v2, align 4
  br i1 %icmp.4, label %bb4, label %bb3

bb3:
  call void @llvm.amdgcn.kill(i1 %icmp.1)
  call void @llvm.amdgcn.kill(i1 %icmp.2)
  br label %bb1

bb4:
  call void @llvm.amdgcn.wqm.demote(i1 false)
  br label %bb1

bb5:
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %v3)
  %bitcast = bitcast i32 %readfirstlane to float
  ret float %bitcast
}

declare void @llvm.amdgcn.wqm.demote(i1)
declare void @llvm.amdgcn.kill(i1)
declare i32 @llvm.amdgcn.readfirstlane(i32)

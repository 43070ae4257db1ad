; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -

; The early exit of a kill (s_mov_b64 exec, 0, then a null export) is made after waits are inserted, so EXEC
; is written with an export pending and no expcnt(0). No harm is known, as all pixels are dead.
; pass: si-late-branch-lowering
; releases: bad 15-24; good none
; found by: wavefuzz
; shows: wait-exp-exec

define amdgpu_ps void @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.exp.i32(i32 0, i32 8, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  %icmp = icmp ne i32 %v0, 0
  call void @llvm.amdgcn.kill(i1 %icmp)
  ret void
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare void @llvm.amdgcn.kill(i1)

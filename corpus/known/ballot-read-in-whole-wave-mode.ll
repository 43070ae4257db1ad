; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; ballot(true) is a copy of EXEC, which is coalesced into the set.inactive. That runs in whole-wave mode, so
; v_cndmask_b32 v1, 0, exec_lo, s0 reads all ones.
; pass: register-coalescer
; releases: bad 20-24; good 18-19
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 %ballot, i32 0)
  %wwm = call i32 @llvm.amdgcn.wwm.i32(i32 %set.inactive)
  %bitcast = bitcast i32 %wwm to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.wwm.i32(i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -O0 %s -o -

; At -O0 a ballot of a compare of two i1 values becomes an AMDGPUISD::SETCC of i1 operands, which cannot be
; selected.
; pass: amdgpu-isel
; releases: bad 23-24; good 19, 22
; says: Cannot select: i32 = AMDGPUISD::SETCC [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v0, 0
  %icmp.1 = icmp ne i1 %icmp, false
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 %icmp.1)
  %bitcast = bitcast i32 %ballot to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ballot.i32(i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -

; v_xor3_b32 reads v3 and v1, which were written on either side of a change of EXEC with two VALUs between.
; Likely the distance is measured only to the operand that was written last, v0. Without that write, the wait is
; there.
; pass: post-RA-hazard-rec
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: partial-forward

define amdgpu_ps float @main(i32 %v0, i32 %v1, i32 %v2) "InitialPSInputAddr"="65535" {
entry:
  %add = add i32 %v1, 1
  %icmp = icmp ne i32 0, %add
  call void @llvm.amdgcn.kill(i1 %icmp)
  %icmp.1 = icmp ne i32 %v2, 0
  call void @llvm.amdgcn.kill(i1 %icmp.1)
  %add.1 = add i32 %add, 1
  %xor = xor i32 %add, %add.1
  %add.2 = add i32 %v0, 1
  %xor.1 = xor i32 %xor, %add.2
  %bitcast = bitcast i32 %xor.1 to float
  ret float %bitcast
}

declare void @llvm.amdgcn.kill(i1)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O0 %s -o -

; The call passes 25 VGPRs under a limit of 24. The allocator reloads the last argument into v0 after the first
; argument is in place, and reports no error. The shader cannot fit its own limit.
; pass: regallocfast
; releases: bad 22-24; good none
; says: Using an undefined physical register [Fast Register Allocator]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs void @main(i32 %v0) "amdgpu-num-vgpr"="24" {
entry:
  %call = call amdgpu_gfx i32 @callee1(<16 x i32> zeroinitializer, <8 x i32> zeroinitializer, i32 %v0) convergent
  ret void
}

declare amdgpu_gfx i32 @callee1(<16 x i32> %v0, <8 x i32> %v1, i32 %v2)

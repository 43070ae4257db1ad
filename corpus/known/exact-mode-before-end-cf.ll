; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0

; At -O0 the switch to exact mode comes before the lanes that left the loop are switched on again, so the helper lanes
; come back with them.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %v0)
  %icmp = icmp ne i32 %wqm, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret float 0.0
}

declare i32 @llvm.amdgcn.wqm.i32(i32)

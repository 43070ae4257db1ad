; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x84000000 memory=0x0
;   %v0 = 0x4031d523c8
;   %v1 = 1*31, 3
;   %v2 = 0x600000d0*31, 0x600000f8

; A uniform i64 that leaves a divergent loop is copied to VGPRs on each trip. The combiner looks through that
; copy to the words that were merged, so v_and_b32 after the loop reads s0, which holds the value of the last
; trip of any lane.
; pass: amdgpu-regbank-combiner
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0, i32 %v1, ptr addrspace(1) %v2) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %zext = zext i32 %phi to i64
  store i64 %zext, ptr addrspace(1) %v0, align 8
  %and = and i64 %zext, 1
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v1
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store i64 %and, ptr addrspace(1) %v2, align 8
  ret void
}

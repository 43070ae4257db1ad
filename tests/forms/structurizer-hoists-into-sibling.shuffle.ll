; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O0 %s -o -
; entry: @main
; input: exec=0x40000000 memory=0x0
;   %v0 = 0x2dc288b6
;   %v1 = 0x403288c5c0
;   %v2[0] = 0
;   %v2[1] = 0

; With a shuffle.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1, <2 x i64> %v2) "InitialPSInputAddr"="65535" {
entry:
  switch i32 %v0, label %bb1 [
    i32 1, label %bb2
    i32 0, label %bb3
  ]

bb1:
  %shufflevector = shufflevector <2 x i64> zeroinitializer, <2 x i64> zeroinitializer, <2 x i32> zeroinitializer
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi <2 x i64> [ %shufflevector, %bb1 ], [ <i64 1, i64 1>, %bb2 ], [ %v2, %bb3 ]
  store <2 x i64> %phi, ptr addrspace(1) %v1, align 16
  ret void
}

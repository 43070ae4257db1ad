; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 1
;   %v1 = 0x401a604400

; The extractelement is hoisted out of a block that two cases of the switch lead to. The Flow phi has it only
; for the way through bb2, so a lane that goes straight to bb3 gets the value of the default.
; pass: structurizecfg
; releases: bad 22-24; good 19
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  switch i32 %v0, label %bb1 [
    i32 0, label %bb2
    i32 1, label %bb3
  ]

bb1:
  br label %bb4

bb2:
  br label %bb3

bb3:
  %extractelement = extractelement <2 x i64> zeroinitializer, i32 0
  br label %bb4

bb4:
  %phi = phi i64 [ 1, %bb1 ], [ %extractelement, %bb3 ]
  store i64 %phi, ptr addrspace(1) %v1, align 8
  ret void
}

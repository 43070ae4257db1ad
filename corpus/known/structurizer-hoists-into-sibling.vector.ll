; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xd0fffffff0
;   %v1[0] = 5
;   %v1[1] = 0x2b9d608c
;   %v2[0] = 0
;   %v2[1] = 0
;   %v3 = 0x3363a0ad

; The free instructions are the extractelements into which a phi of vectors is broken.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) %v0, <2 x i32> %v1, <2 x i32> %v2, i32 %v3) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  switch i32 %v3, label %bb1 [
    i32 0, label %bb2
    i32 1, label %bb4
  ]

bb1:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %phi = phi <2 x i32> [ %v1, %bb1 ], [ %v2, %bb2 ], [ zeroinitializer, %bb4 ]
  store <2 x i32> %phi, ptr addrspace(1) %v0, align 8
  ret void

bb4:
  br label %bb3
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdpal -mcpu=gfx90a -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0
;   %v0 = 0
;   %v1[0] = 0x3fbad180
;   %v1[1] = 0x8031d0
;   %v1[2] = 0x7fffffff
;   %v1[3] = 0x27fac

; A copy for a phi is put between a loop over a divergent descriptor and the instruction that restores EXEC, so it
; runs in no lane.
; pass: phi-node-elimination
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs { float, float } @main(i32 inreg %s0, i32 %v0, <4 x i32> %v1) {
entry:
  switch i32 %s0, label %bb1 [
    i32 0, label %bb2
  ]

bb1:
  %phi = phi i32 [ %v0, %entry ], [ 0, %bb2 ]
  %bitcast = bitcast i32 %phi to float
  %insertvalue = insertvalue { float, float } zeroinitializer, float %bitcast, 0
  ret { float, float } %insertvalue

bb2:
  call void @llvm.amdgcn.struct.tbuffer.store.f32(float 0.0, <4 x i32> %v1, i32 1, i32 0, i32 0, i32 18, i32 3)
  br label %bb1
}

declare void @llvm.amdgcn.struct.tbuffer.store.f32(float, <4 x i32>, i32, i32, i32, i32, i32)

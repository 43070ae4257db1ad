; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-amd-amdpal -mcpu=gfx1170 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0

; The copy of EXEC for a ballot(true) in whole quad mode is forwarded to its user, which stands after the switch to
; exact mode.
; pass: si-optimize-exec-masking-pre-ra
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, i32 inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb2, label %bb1

bb1:
  call void @llvm.amdgcn.image.store.2darray.v4f32.i32(<4 x float> zeroinitializer, i32 15, i32 0, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %ballot)
  %add = add i32 %wqm, 1
  br label %bb2

bb2:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}

declare void @llvm.amdgcn.image.store.2darray.v4f32.i32(<4 x float>, i32, i32, i32, i32, <8 x i32>, i32, i32)
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i32 @llvm.amdgcn.wqm.i32(i32)

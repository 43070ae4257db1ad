; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O1 -global-isel %s -o -

; Here it looks through the copy to a trunc. The G_SEXT_INREG that it makes has an SGPR source and a VGPR
; result, and llc faults when it cannot select that.
; releases: bad 23-24; good 22
; says: fault [InstructionSelect]
; shows: signal

define amdgpu_gs float @main(i32 %v0) {
entry:
  br label %bb1

bb1:
  %phi = phi i16 [ 0, %entry ], [ %add, %bb1 ]
  %add = add i16 %phi, 1
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %sext = sext i16 %add to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}

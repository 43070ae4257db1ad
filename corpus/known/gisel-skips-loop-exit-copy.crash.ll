; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1170 -O3 -global-isel %s -o -

; The sext after the loop becomes a G_SEXT_INREG from the SGPR to a VGPR. llc faults as it fails to select that.
; releases: bad 23-24; good none; unchecked 22
; says: fault [InstructionSelect]
; shows: signal

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb2

bb1:
  %sext = sext i16 %add to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast

bb2:
  %phi = phi i16 [ 0, %entry ], [ %add, %bb2 ]
  %add = add i16 %phi, 1
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb2, label %bb1
}

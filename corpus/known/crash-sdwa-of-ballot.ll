; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; The low half of a ballot, shifted by 16 and added to a 16-bit value, crashes the SDWA peephole.
; pass: si-peephole-sdwa
; releases: bad 24; good 22-23
; says: fault [SI Peephole SDWA]
; found by: wavefuzz
; shows: signal

define amdgpu_cs float @main(i16 %v0, i32 %v1) {
entry:
  %icmp = icmp ne i32 %v1, 0
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %icmp)
  %trunc = trunc i64 %ballot to i32
  %shl = shl i32 %trunc, 16
  %zext = zext i16 %v0 to i32
  %add = add i32 %shl, %zext
  %bitcast = bitcast i32 %add to float
  ret float %bitcast
}

declare i64 @llvm.amdgcn.ballot.i64(i1)

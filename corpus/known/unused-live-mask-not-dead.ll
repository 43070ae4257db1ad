; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -O1 -global-isel %s -o -

; An SI_LIVE_MASK whose result is dead becomes a COPY of EXEC without the dead flag. The code that comes out is right.
; pass: si-wqm
; releases: bad 22-24; good none
; says: Instruction ending live segment on dead slot has no dead flag [SI Whole Quad Mode]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %live.mask = call i1 @llvm.amdgcn.live.mask()
  %select = select i1 %live.mask, i32 0, i32 0
  %bitcast = bitcast i32 %select to float
  ret float %bitcast
}

declare i1 @llvm.amdgcn.live.mask()

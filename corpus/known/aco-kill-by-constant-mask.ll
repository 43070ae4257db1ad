; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; NIR finds that all lanes but one terminate, and gives them as a constant mask. The code then ands EXEC with
; 0, not with the mask's complement.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %icmp = icmp eq i32 %mbcnt.lo, 0
  call void @llvm.amdgcn.kill(i1 %icmp)
  ret float 0.0
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.kill(i1)

; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx1030 %s | llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 -global-isel -o -

; With GlobalISel.
; releases: bad 22; good 23-24
; shows: fatal-error

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %icmp = call i32 @llvm.amdgcn.icmp.i32.i32(i32 1, i32 0, i32 34)
  %bitcast = bitcast i32 %icmp to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.icmp.i32.i32(i32, i32, i32)

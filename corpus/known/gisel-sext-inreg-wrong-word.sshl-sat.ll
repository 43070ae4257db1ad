; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0x800000007fff00
;   %v1 = 0xc006d08e80

; In the expansion of sshl.sat.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(i64 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %sshl.sat = call i64 @llvm.sshl.sat.i64(i64 %v0, i64 1)
  store i64 %sshl.sat, ptr addrspace(1) %v1, align 8
  ret void
}

declare i64 @llvm.sshl.sat.i64(i64, i64)

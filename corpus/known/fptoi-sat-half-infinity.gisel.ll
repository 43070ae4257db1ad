; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x100000 memory=0x0
;   %v0 = 0x60000280

; The legalizer of GlobalISel narrows the conversion in the same way.
; releases: bad 24; good none; unchecked 22-23
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %fptoui.sat = call i64 @llvm.fptoui.sat.i64.f16(half 0xH7C00)
  store i64 %fptoui.sat, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.fptoui.sat.i64.f16(half)

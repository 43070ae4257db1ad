; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0x80fffffa40
;   %v2 = 0

; The phi of an i1 that leaves a divergent loop becomes a COPY ahead of SI_END_CF. At -O0 the reload and spill
; of another value are placed there too, so they run before s_or_b64 restores EXEC, and store nothing.
; pass: amdgpu-global-isel-divergence-lowering
; releases: bad 19-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1, i32 %v2) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %add = add i32 %v0, 0
  %icmp = icmp ne i32 %v2, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %sext = sext i1 %icmp to i32
  store i32 %sext, ptr addrspace(1) %v1, align 4
  store i32 %add, ptr addrspace(1) %v1, align 4
  ret void
}

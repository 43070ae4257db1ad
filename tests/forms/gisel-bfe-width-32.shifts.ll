; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x60000000
;   %v1 = 0x7fffff00000000

; The field is cut out by two shifts.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) %v0, i64 %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %shl = shl i64 %v1, 1
  %lshr = lshr i64 %shl, 32
  store i64 %lshr, ptr addrspace(1) %v0, align 8
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x8025a5d980

; fptosi to i64 is expanded with floor.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fptosi = fptosi double 0x43DFFFFFFFFFFFFF to i64
  store i64 %fptosi, ptr addrspace(1) %s0, align 8
  ret void
}

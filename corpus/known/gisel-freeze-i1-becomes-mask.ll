; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x10000 memory=0x0
;   %s0 = -12
;   %s1 = 0
;   %v0 = 0x60000010

; G_FREEZE of a uniform i1 is selected as a copy into a lane mask (v_cmp_ne_u32 s0, 0, s0). Its users still
; take bit 0 as the value, which is clear when lane 0 is inactive.
; pass: instruction-select
; releases: bad 16-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = icmp ne i32 %s0, %s1
  %freeze = freeze i1 %icmp
  store i1 %freeze, ptr addrspace(1) %v0, align 1
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O1 %s -o -
; entry: @main
; input: exec=0x100000000 memory=0x0
;   %s0 = 0xce0e601e
;   %s1 = 1

; The sext of a negated uniform i1 becomes an add with carry, whose expansion tests the whole lane mask
; against 0, with no AND of EXEC. Here the mask is the xor of all ones and a v_cmp, so it is set in the
; inactive lanes, and s_addc_u32 gets a carry that should be clear.
; pass: finalize-isel
; releases: bad 14-24; good 9-13
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(float inreg %s0, i32 inreg %s1) {
entry:
  %icmp = icmp ne i32 %s1, 0
  %xor = xor i1 %icmp, true
  %fcmp = fcmp one float 0.0, %s0
  %xor.1 = xor i1 %xor, %fcmp
  %sext = sext i1 %xor.1 to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}

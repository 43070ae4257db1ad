; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O0 %s -o -

; At -O0 the second half of a <4 x half> is matched as the high half of the whole 64-bit value, which becomes
; the operand of v_fma_mix_f32. Its copy to a 32-bit register ends as v_mov_b32 v3, v[3:4].
; pass: amdgpu-isel
; releases: bad 23; good 19, 22, 24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, <4 x half> %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  br label %bb1

bb1:
  %fpext = fpext <4 x half> %v0 to <4 x float>
  %fadd = fadd <4 x float> zeroinitializer, %fpext
  store <4 x float> %fadd, ptr addrspace(1) %s0, align 16
  ret void
}

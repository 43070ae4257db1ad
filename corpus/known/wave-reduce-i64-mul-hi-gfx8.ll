; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O3 %s -o -

; wave.reduce.add of a uniform i64 multiplies by the number of lanes with s_mul_hi_u32, which came with gfx9.
; llc writes it for gfx8 without complaint.
; pass: finalize-isel
; releases: bad 22; good 23-24
; found by: wavefuzz
; shows: undecodable does-not-assemble

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, i64 inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %wave.reduce.add = call i64 @llvm.amdgcn.wave.reduce.add.i64(i64 %s1, i32 1)
  store i64 %wave.reduce.add, ptr addrspace(1) %s0, align 8
  ret void
}

declare i64 @llvm.amdgcn.wave.reduce.add.i64(i64, i32)

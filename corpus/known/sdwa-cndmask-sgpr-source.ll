; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx942 %s | llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 -o -

; A byte of an SGPR is folded into v_cndmask_b32_sdwa v0, v0, s4, vcc. With VCC that makes two scalar values,
; where the constant bus carries one.
; pass: si-peephole-sdwa
; releases: bad 21-24; good none
; says: VOP* instruction violates constant bus restriction: V_CNDMASK_B32_sdwa [SI Peephole SDWA]
; found by: wavefuzz
; shows: const-bus machine-verifier does-not-assemble

define amdgpu_hs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 inreg %s3, i32 %v0) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %icmp = icmp ule i32 %s0, %v0
  %icmp.1 = icmp ule i32 %s2, %s3
  %wave.reduce.sub = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 %v0, i32 1)
  %and = and i32 %wave.reduce.sub, 16777216
  %icmp.2 = icmp ne i32 %and, 0
  %select = select i1 %icmp.1, i1 %icmp, i1 %icmp.2
  %sext = sext i1 %select to i32
  store i32 %sext, ptr addrspace(1) %s1, align 4
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.sub.i32(i32, i32)

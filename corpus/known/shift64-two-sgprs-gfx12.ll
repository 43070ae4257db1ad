; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O0 %s -o -

; v_lshlrev_b64 v[2:3], s0, s[2:3] reads two scalar values, where a 64-bit shift may read one; llvm-mc rejects
; the line, but the machine verifier does not. Likely V_LSHLREV_B64_pseudo is missing from the opcodes with
; that limit.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: const-bus does-not-assemble

define amdgpu_gs void @main() {
entry:
  %call = call amdgpu_gfx i64 @callee1(i64 0) convergent
  ret void
}

define internal amdgpu_gfx i64 @callee1(i64 %v0) {
entry:
  %wave.reduce.add = call i64 @llvm.amdgcn.wave.reduce.add.i64(i64 %v0, i32 1)
  %shl = shl i64 %wave.reduce.add, 1
  ret i64 %shl
}

declare i64 @llvm.amdgcn.wave.reduce.add.i64(i64, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdpal -mcpu=gfx1250 -O2 -global-isel %s -o -
; The pass shrinks a V_ADD_CO_U32 to fold an address into it, and copies its carry from $vcc, though a wave32 mask
; is $vcc_lo. That copy of 64 bits to 32 becomes V_CMP_NE_U32_e32 0, $vcc. Without the machine verifier, branch
; relaxation faults.
; pass: si-fold-operands
; releases: bad 22-24; good none
; says: Illegal physical register for instruction: V_CMP_NE_U32 [Post-RA pseudo instruction expansion pass] | fault [Branch relaxation pass]
; found by: wavefuzz
; shows: signal machine-verifier

@lookup.5005da = internal addrspace(4) constant [8 x i8] [i8 -9, i8 65, i8 127, i8 127, i8 -128, i8 6, i8 31, i8 -56], align 1

define amdgpu_vs void @main() {
entry:
  %call = call amdgpu_gfx i8 @callee1(i32 0) convergent
  ret void
}

define internal amdgpu_gfx i8 @callee1(i32 %v0) {
entry:
  %and = and i32 %v0, 1
  %address = getelementptr i8, ptr addrspace(4) @lookup.5005da, i32 %and
  %load = load i8, ptr addrspace(4) %address, align 1
  ret i8 %load
}

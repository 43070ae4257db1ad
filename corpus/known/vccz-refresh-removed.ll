; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 -O1 %s -o -

; On gfx6 and gfx7 a scalar load that is pending while VCC is written can corrupt VCCZ. When waits are
; inserted, s_and_b64 vcc, exec, vcc after the wait sets it right. A later peephole removes that as redundant,
; so s_cbranch_vccnz tests the corrupt bit.
; pass: si-pre-emit-peephole
; releases: bad 15-22; good 10-14, 23-24
; found by: wavefuzz
; shows: vccz-smem

@lookup.d8b07c = internal addrspace(4) constant [8 x i32] [i32 -2147483647, i32 -1124982760, i32 246, i32 6567, i32 1, i32 65280, i32 18, i32 186], align 4

define amdgpu_gs void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, ptr addrspace(1) %v0) {
entry:
  %icmp = icmp ne i32 %s2, 0
  %icmp.1 = icmp ne i32 %s1, 0
  %xor = xor i1 %icmp, %icmp.1
  %load = load i32, ptr addrspace(4) @lookup.d8b07c, align 4
  store i32 %load, ptr addrspace(1) %v0, align 4
  br i1 %xor, label %bb1, label %bb2

bb1:
  store i32 0, ptr addrspace(1) %v0, align 4
  br label %bb2

bb2:
  ret void
}

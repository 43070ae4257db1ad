; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; The copy of an inline assembly result from M0 into half of a pair is moved up to the assembly, past the
; write of the other half. The undef flag stays on that write, so the live range is wrong; with more registers
; in use, llc faults.
; pass: machine-scheduler
; releases: bad 15-23; good 24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %asm = call i32 asm "s_mov_b32 m0, 646", "={m0}"()
  store i32 %asm, ptr addrspace(1) %v0, align 4
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 1
  store i32 0, ptr addrspace(1) %address, align 4
  ret void
}

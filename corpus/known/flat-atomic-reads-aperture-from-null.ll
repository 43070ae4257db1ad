; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1615
;   %v0 = 0x2018c08e80

; A 64-bit flat atomic gets a test for a private address. Before gfx9 that test loads the aperture from the
; implicit arguments, which a graphics shader lacks, so s_load_dword reads address 0xe4. If that does not fault
; and matches the high word of the pointer, the atomic goes to scratch.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr %v0) "InitialPSInputAddr"="65535" {
entry:
  %atomicrmw = atomicrmw max ptr %v0, i64 0 syncscope("agent") monotonic
  ret void
}

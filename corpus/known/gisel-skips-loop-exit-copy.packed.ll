; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x30000000000000 memory=0x0
;   %v0 = 13*53, 1
;   %v1 = 0x60000340*53, 0x60000350

; Here instruction selection looks through the copy, for an operand of v_pk_add_f16. Likely the same cause: the
; helpers that ignore copies do not stop at one that reads EXEC.
; releases: bad 24; good 23; other 22
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi <6 x half> [ <half 0xH958B, half 0xHF7FF, half 0xH77FF, half 0xH8000, half 0xHFC01, half 0xHC400>, %entry ], [ zeroinitializer, %bb1 ]
  %phi.1 = phi i32 [ %v0, %entry ], [ %lshr, %bb1 ]
  %fadd = fadd <6 x half> %phi, zeroinitializer
  store <6 x half> %fadd, ptr addrspace(1) %v1, align 16
  %lshr = lshr i32 %phi.1, 1
  %icmp = icmp ne i32 %lshr, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

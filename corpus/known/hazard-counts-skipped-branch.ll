; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O2 %s -o -

; A block ends in a wide store, s_cbranch_scc0 and s_branch, and the target of the first branch overwrites the
; data at once. Likely both branches are counted as wait states, though only one runs on that path.
; pass: post-RA-hazard-rec
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: store-data-overwrite

define amdgpu_gs void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 inreg %s3, i32 inreg %s4, i32 inreg %s5, i32 inreg %s6, i32 inreg %s7, i32 inreg %s8, ptr addrspace(7) inreg %s9, i32 inreg %s10, i32 inreg %s11, ptr addrspace(1) %v0) {
entry:
  %icmp = icmp eq i32 %s1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %icmp.1 = icmp ne i32 %s11, 0
  br i1 %icmp.1, label %bb2, label %bb3

bb2:
  store double 0.0, ptr addrspace(7) %s9, align 8
  br label %bb4

bb3:
  %icmp.2 = icmp ne i32 %s10, 0
  store double 0.0, ptr addrspace(1) %v0, align 8
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 2
  store i32 %s0, ptr addrspace(1) %address, align 4
  br i1 %icmp.2, label %bb4, label %bb5

bb4:
  store i32 0, ptr addrspace(1) %v0, align 4
  br label %bb5

bb5:
  ret void
}

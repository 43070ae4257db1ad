; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O2 %s -o -

; A v_mov_b16 is given half of an SGPR as its result, which ACO's own validator refuses.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, <4 x half> inreg %s1, half %v0) {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %mbcnt.lo
  %insertelement = insertelement <4 x half> zeroinitializer, half %v0, i32 0
  %insertelement.1 = insertelement <4 x half> %insertelement, half %v0, i32 1
  store <4 x half> %s1, ptr addrspace(1) %address, align 8
  %address.1 = getelementptr i32, ptr addrspace(1) %address, i32 2
  store <4 x half> %insertelement.1, ptr addrspace(1) %address.1, align 8
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)

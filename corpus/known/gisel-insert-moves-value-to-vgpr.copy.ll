; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel %s -o -

; Another scalar user makes it an "illegal VGPR to SGPR copy".
; releases: bad 22; good 23-24
; shows: compiler-error

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1, ptr addrspace(1) %s2, ptr addrspace(1) %s3) {
entry:
  %address = getelementptr <4 x i32>, ptr addrspace(1) %s2, i32 %s0
  %load = load i32, ptr addrspace(1) %address, align 16
  store i32 %load, ptr addrspace(1) %s1, align 16
  %lshr = lshr i32 %s0, 1
  %and = and i32 %lshr, 1
  %address.1 = getelementptr i32, ptr addrspace(1) %s2, i32 %and
  %load.1 = load i32, ptr addrspace(1) %address.1, align 4
  %insertelement = insertelement <32 x i32> zeroinitializer, i32 %s0, i32 %load.1
  store <32 x i32> %insertelement, ptr addrspace(1) %s3, align 128
  ret void
}

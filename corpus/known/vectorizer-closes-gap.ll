; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x218a
;   %s0 = 0x20013e6280
;   %s1 = 0x4021675300
;   %s2 = 0x100

; The i32 at offset 17 and the <2 x i32> at offset 24 become one <3 x i32> at offset 17, so the second is read
; from offset 21. Likely the load at offset 16 covers the gap when the chain is formed, and is then split off.
; pass: load-store-vectorizer
; releases: bad 22-24; good 12-21
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(1) %s1, ptr addrspace(3) %s2) {
entry:
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 4
  %load = load <2 x i32>, ptr addrspace(1) %address, align 8
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 6
  %load.1 = load <2 x i32>, ptr addrspace(1) %address.1, align 8
  %address.2 = getelementptr i8, ptr addrspace(1) %s0, i32 17
  %load.2 = load i32, ptr addrspace(1) %address.2, align 1
  store <2 x i32> %load, ptr addrspace(3) %s2, align 8
  store <2 x i32> %load.1, ptr addrspace(1) %s1, align 8
  store i32 %load.2, ptr addrspace(1) %s1, align 4
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdpal -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: block=64,1,1 memory=0x4cf
;   %s0 = 0
;   %s1 = 0*32, 1
;   %s2 = 0x40fffffff0
;   %s3 = 0x2037d65d90
;   %v0 = 0+1*32, 0+1*32

; A loop that only waits for an atomic load to give a value is removed as dead, with its load, though an
; acquire fence follows it.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

@tile.1d3ee1 = internal addrspace(3) global [64 x i32] undef, align 16

define amdgpu_cs float @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2, ptr addrspace(1) inreg %s3, i32 %v0) "amdgpu-flat-work-group-size"="64,64" denormal_fpenv(float: preservesign) {
entry:
  %mul = mul i32 %s1, 32
  %add = add i32 %mul, %v0
  store i32 0, ptr addrspace(1) %s2, align 4
  %address = getelementptr i32, ptr addrspace(3) @tile.1d3ee1, i32 %add
  store i32 %add, ptr addrspace(3) %address, align 4
  %add.1 = add i32 %add, 32
  %urem = urem i32 %add.1, 64
  %address.1 = getelementptr i32, ptr addrspace(1) %s3, i32 %add
  store atomic i32 -486580961, ptr addrspace(1) %address.1 release, align 4
  br label %bb1

bb1:
  %address.2 = getelementptr i32, ptr addrspace(1) %s3, i32 %urem
  %load = load atomic i32, ptr addrspace(1) %address.2 syncscope("workgroup") monotonic, align 4
  %icmp = icmp eq i32 %load, -486580961
  br i1 %icmp, label %bb2, label %bb1

bb2:
  fence syncscope("workgroup") acquire
  %address.3 = getelementptr i32, ptr addrspace(3) @tile.1d3ee1, i32 %urem
  %load.1 = load i32, ptr addrspace(3) %address.3, align 4
  %bitcast = bitcast i32 %load.1 to float
  ret float %bitcast
}

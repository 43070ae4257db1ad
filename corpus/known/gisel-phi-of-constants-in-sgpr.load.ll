; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx90a %s | llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 -global-isel -o -
; entry: @main
; input: exec=0x1 memory=0x20a
;   %s0 = 0x303e92c600
;   %s1 = 0x400bc07700
;   %v0 = 1

; opt merges two stores, and the phi is of a constant and a uniform load.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(4) inreg %s0, ptr addrspace(1) inreg %s1, i32 %v0) {
entry:
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %address = getelementptr i32, ptr addrspace(1) %s1, i32 1
  store i32 0, ptr addrspace(1) %address, align 4
  br label %bb3

bb2:
  %load = load i32, ptr addrspace(4) %s0, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s1, i32 1
  store i32 %load, ptr addrspace(1) %address.1, align 4
  br label %bb3

bb3:
  ret void
}

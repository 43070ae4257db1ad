; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx900 %s | llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel -o -
; entry: @main
; input: exec=0xc memory=0x15f8
;   %s0 = 0x20fffff7c0
;   %v0 = 1*3, 0

; opt merges two stores, and the phi is of their offsets.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 1
  store i32 0, ptr addrspace(1) %address, align 4
  ret void

bb2:
  store i32 0, ptr addrspace(1) %s0, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 8
  store i32 0, ptr addrspace(1) %address.1, align 4
  ret void
}

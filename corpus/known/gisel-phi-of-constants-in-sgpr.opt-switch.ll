; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx906 %s | llc -mtriple=amdgcn-- -mcpu=gfx906 -O3 -global-isel -o -
; entry: @main
; input: exec=0x300 memory=0x0
;   %v0 = 0x80142ad0c0
;   %v1 = 1*9, 2

; opt merges the stores of the arms of a switch.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs void @main(ptr addrspace(1) %v0, i32 %v1) {
entry:
  switch i32 %v1, label %bb3 [
    i32 0, label %bb2
    i32 2, label %bb1
  ]

bb1:
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 1
  store i32 1, ptr addrspace(1) %address, align 4
  br label %bb3

bb2:
  %address.1 = getelementptr i32, ptr addrspace(1) %v0, i32 1
  store i32 0, ptr addrspace(1) %address.1, align 4
  br label %bb3

bb3:
  ret void
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 %s -o -

; Where scratch is a buffer, the stack pointer counts bytes of the whole wave. A dynamic alloca takes it for a lane's
; address without shifting it, so the array lies 64 times too far, outside the stack.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define i32 @main(i32 %count, i32 %index, i32 %value) {
  %spare = and i32 %count, 12
  %size = add i32 %spare, 8
  %array = alloca i32, i32 %size, align 4, addrspace(5)
  %low = and i32 %index, 7
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %low
  store volatile i32 %value, ptr addrspace(5) %at, align 4
  %back = load volatile i32, ptr addrspace(5) %at, align 4
  ret i32 %back
}

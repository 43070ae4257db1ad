; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1
;   %flag = 0x100000
;   %data = 0x200000
;   %out = 0x300000

; After an acquire, the data is read by s_load_dword. buffer_inv leaves the scalar cache alone, so the word may be stale.
; pass: amdgpu-annotate-uniform
; releases: bad 23-24; good 22
; upstream: https://github.com/llvm/llvm-project/pull/219991
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) noalias %flag, ptr addrspace(1) %data, ptr addrspace(1) noalias %out) {
entry:
  %f = load atomic i32, ptr addrspace(1) %flag syncscope("agent") monotonic, align 4
  %empty = icmp eq i32 %f, 0
  br i1 %empty, label %end, label %take
take:
  fence syncscope("agent") acquire
  %v = load i32, ptr addrspace(1) %data
  store i32 %v, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

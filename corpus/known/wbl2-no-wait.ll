; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -

; For a system-scope release store, global_store_dword follows buffer_wbl2 directly. The s_waitcnt vmcnt(0)
; that 13-17 put between them is dropped, so the store can be seen before the write-back ends.
; releases: bad 18-22; good 13-17, 23-24
; upstream: https://github.com/llvm/llvm-project/pull/178316
; shows: wait-wbl2

define amdgpu_cs void @main(i32 addrspace(1)* inreg %p, i32 %v) {
  store atomic i32 %v, i32 addrspace(1)* %p release, align 4
  ret void
}

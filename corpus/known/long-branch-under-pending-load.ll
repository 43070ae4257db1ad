; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 %s -o -

; A long branch takes a dead pair of SGPRs for its address after the waits have been inserted. On the path that skips
; the first store, s_load_dwordx4 s[0:3] is still pending at s_getpc_b64 s[0:1], and may overwrite the address
; before s_setpc_b64 jumps to it.
; pass: branch-relaxation
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: wait-smem-waw

define amdgpu_cs void @main(ptr addrspace(4) inreg %table, <2 x i32> inreg %unused, i32 inreg %c, i32 %v) {
entry:
  %buffer = load <4 x i32>, ptr addrspace(4) %table, align 16
  %first = icmp eq i32 %v, 0
  br i1 %first, label %store, label %join
store:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  br label %join
join:
  %far = icmp ne i32 %c, 0
  br i1 %far, label %long, label %end
long:
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v, <4 x i32> %buffer, i32 4, i32 0, i32 0)
  br label %end
end:
  ret void
}

declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

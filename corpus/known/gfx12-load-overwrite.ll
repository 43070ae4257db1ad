; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -

; A second global_load_b32 v5 is issued under a branch while the first load to v5 is still outstanding. gfx12
; may write the results out of order; 19 and later put s_wait_loadcnt 0x0 before the second load.
; releases: bad 18; good 19-24
; upstream: https://github.com/llvm/llvm-project/pull/105549
; shows: wait-vm-waw

define amdgpu_cs float @main(i32 addrspace(1)* %p, i32 addrspace(1)* %q, i32 %v) {
entry:
  %x = load i32, i32 addrspace(1)* %p
  %c = icmp eq i32 %v, 0
  br i1 %c, label %t, label %e
t:
  %y = load i32, i32 addrspace(1)* %q
  store i32 0, i32 addrspace(1)* %p
  br label %e
e:
  %r = phi i32 [%x, %entry], [%y, %t]
  %f = bitcast i32 %r to float
  ret float %f
}

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -

; flat_load_dword v0 at the bottom of a one-block loop feeds v_ashrrev_i32 v1, 31, v0 at the top of the next
; trip. The only s_waitcnt is after the loop, so any trip after the first can form its address from a load
; that has not finished.
; releases: bad 5-6; good 7-24
; shows: wait-flat

define amdgpu_gs float @main(i32 addrspace(1)* inreg %p, i32 inreg %n, i32 %v) {
entry:
  br label %l
l:
  %i = phi i32 [0, %entry], [%j, %l]
  %x = phi i32 [%v, %entry], [%y, %l]
  %g = getelementptr i32, i32 addrspace(1)* %p, i32 %x
  %y = load i32, i32 addrspace(1)* %g
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %e
e:
  %f = bitcast i32 %y to float
  ret float %f
}

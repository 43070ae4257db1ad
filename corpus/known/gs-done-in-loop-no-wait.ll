; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -

; GS_DONE must wait for earlier stores, but after a call no s_waitcnt vmcnt(0) is put before one in a loop
; whose previous trip stored. Likely the call leaves stores marked as pending, so the back edge seems to add
; nothing and the loop is not visited again.
; pass: si-insert-waitcnts
; releases: bad 23-24; good 19, 22
; found by: wavefuzz
; shows: wait-gs-done

define amdgpu_gs void @main(i32 inreg %trips, ptr addrspace(4) inreg %in, ptr addrspace(1) %out) {
entry:
  call amdgpu_gfx void @callee()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 0)
  %address = getelementptr i32, ptr addrspace(4) %in, i32 %i
  %value = load i32, ptr addrspace(4) %address, align 4
  store i32 %value, ptr addrspace(1) %out, align 4
  %next = add i32 %i, 1
  %limit = and i32 %trips, 3
  %again = icmp ult i32 %next, %limit
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

define amdgpu_gfx void @callee() {
entry:
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)

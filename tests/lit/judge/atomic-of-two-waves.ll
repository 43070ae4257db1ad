; wavefuzz case 1
; Either wave may get the old value, though the second one's update changes nothing.
; RUN: %exits 3 wavefuzz exec %s | FileCheck %s
; CHECK: a dependence on the order of atomic accesses

; input: block=65,1,1 memory=0x1fdf
;   %cell = 0x403f24f080
;   %out = 0x100000
define amdgpu_kernel void @main(ptr addrspace(1) %cell, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %lane = and i32 %id, 63
  %leads = icmp eq i32 %lane, 0
  br i1 %leads, label %clear, label %end
clear:
  %old = atomicrmw and ptr addrspace(1) %cell, i32 0 syncscope("workgroup") monotonic
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %old, ptr addrspace(1) %result
  br label %end
end:
  ret void
}

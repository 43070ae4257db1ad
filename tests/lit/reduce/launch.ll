; wavefuzz case 1
; The reducer shrinks the launch to the two waves that the bug needs.
; REQUIRES: llvm-22
; RUN: wavefuzz reduce %s --backend llvm-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -o %t.ll
; RUN: FileCheck %s < %t.ll
; CHECK: input: block={{65|66|128}},1,1 memory
; CHECK: llvm.amdgcn.s.barrier
; input: block=256
;   %out = 0x1000

@tile = internal addrspace(3) global [512 x i32] poison, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="256,256" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %start = shl i32 %i, 8
  %from = getelementptr i32, ptr addrspace(3) @tile, i32 %start
  %got = load i32, ptr addrspace(3) %from
  %other = xor i32 %start, 256
  %index = or i32 %other, %id
  %to = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  store i32 %next, ptr addrspace(3) %to
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %end
end:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %got, ptr addrspace(1) %slot
  ret void
}

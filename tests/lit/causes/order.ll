; wavefuzz case 1
; The wait is missing in this loop for a release of work-group scope, too. Twelve waves store the result to one word, so
; it shows in only some schedules.
; REQUIRES: llvm-22
; DEFINE: %{check} = %exits 1 wavefuzz check --backend llvm-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 --no-known --known %t
; RUN: rm -rf %t && mkdir %t && cp %root/corpus/known/release-in-loop-drops-lds-wait.ll %t
; RUN: %{check} %s | FileCheck %s --implicit-check-not='known as'
; CHECK: no wait for a store to LDS, across a barrier

; The known bug takes a wider release.
; RUN: sed '/^  fence.*release/s/workgroup/agent/' %s > %t.wide.ll
; RUN: %{check} %t.wide.ll | grep 'known as release-in-loop-drops-lds-wait'

; input: block=256 grid=3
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
  store i32 %got, ptr addrspace(1) %out
  ret void
}

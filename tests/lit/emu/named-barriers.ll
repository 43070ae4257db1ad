; wavefuzz case 1
; Two of three waves meet at a named barrier, and trade values high in gfx1250's LDS.
; REQUIRES: llvm-23
; DEFINE: %{target} = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250
; RUN: llc-23 %{target} %s -o %t.s
; RUN: wavefuzz check %s %{target} --asm %t.s
; RUN: sed '/s_barrier_wait 1/d' %t.s > %t.hasty.s
; RUN: %exits 1 wavefuzz check %s %{target} --asm %t.hasty.s | FileCheck --check-prefix=HASTY %s
; HASTY: Two accesses to LDS at 0x{{3....}} have no barrier between them
; RUN: sed 's/m0, 0x20001/m0, 0x30001/' %t.s > %t.stuck.s
; RUN: %exits 1 wavefuzz check %s %{target} --asm %t.stuck.s | FileCheck --check-prefix=STUCK %s
; STUCK: a wait at a barrier that never completes

; input: block=96,1,1 memory=0x1
;   %out = 0x100000
@barrier = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison
@tile = internal addrspace(3) global [65536 x i32] poison

define amdgpu_kernel void @main(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
  %leads = icmp eq i32 %first, 0
  br i1 %leads, label %init, label %join
init:
  call void @llvm.amdgcn.s.barrier.init(ptr addrspace(3) @barrier, i32 2)
  br label %join
join:
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @barrier)
  call void @llvm.amdgcn.s.barrier()
  %trades = icmp ult i32 %first, 64
  br i1 %trades, label %trade, label %end
trade:
  %index = add i32 %id, 60032
  %partner = xor i32 %index, 32
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %partner
  store i32 %id, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier.signal.var(ptr addrspace(3) @barrier, i32 2)
  call void @llvm.amdgcn.s.barrier.wait(i16 1)
  fence syncscope("workgroup") acquire
  %value = load i32, ptr addrspace(3) %theirs
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %result
  br label %end
end:
  ret void
}

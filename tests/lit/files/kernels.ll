; Kernels as clang writes them are run: they ask for their place in the grid, and take structs by reference.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803 | FileCheck %s
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx942 | FileCheck %s
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1200 --opt | FileCheck %s
; CHECK: pass: verified

; Bitcode is run too, for the target that it names.
; RUN: sed 's/nounwind/"target-cpu"="gfx1030"/' %s | llvm-as | wavefuzz check - --backend llvm-22 \
; RUN:   | FileCheck %s --check-prefix=BITCODE
; BITCODE: (gfx1030 -O2): pass: verified

target triple = "amdgcn-amd-amdhsa"

%struct.pair = type { i16, [3 x i32] }

define amdgpu_kernel void @grid(ptr addrspace(1) noundef %out, i8 %skew) nounwind {
  %implicit = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr inbounds nuw i8, ptr addrspace(4) %implicit, i64 12
  %size16 = load i16, ptr addrspace(4) %size.at, align 4, !range !{i16 1, i16 1025}, !invariant.load !{}
  %size = zext nneg i16 %size16 to i32
  %packet = tail call nonnull ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.at = getelementptr inbounds i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.at, align 4
  %group = call i32 @llvm.amdgcn.workgroup.id.y()
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %first = mul i32 %group, %size
  %row = add i32 %first, %z
  %id = add i32 %row, %x
  %at = getelementptr inbounds <2 x i32>, ptr addrspace(1) %out, i32 %id
  %one = insertelement <2 x i32> poison, i32 %size, i64 0
  %both = insertelement <2 x i32> %one, i32 %grid, i64 1
  store <2 x i32> %both, ptr addrspace(1) %at
  ret void
}

; The compiler knows that the id is below 8, so no more lanes may be launched.
define amdgpu_kernel void @narrow(ptr addrspace(1) %out) !reqd_work_group_size !{i32 8, i32 8, i32 1} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %low = and i32 %x, 7
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %x
  store i32 %low, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @copies(i8 %fill, ptr addrspace(4) byref(%struct.pair) align 16 %pair, ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [2 x %struct.pair], ptr addrspace(1) %out, i32 %x
  %next = getelementptr i8, ptr addrspace(1) %at, i64 4
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %at, i8 %fill, i64 32, i1 false)
  call void @llvm.memcpy.p1.p4.i64(ptr addrspace(1) align 4 %at, ptr addrspace(4) align 16 %pair, i64 16, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) align 4 %next, ptr addrspace(1) align 4 %at, i64 14, i1 false)
  ret void
}

; The alloca moves to LDS, at a place that the code works out from the group's size.
define amdgpu_kernel void @promoted(ptr addrspace(1) %out, i32 %i) "amdgpu-flat-work-group-size"="1,64" {
  %slots = alloca [2 x i32], addrspace(5)
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = and i32 %i, 1
  %slot = getelementptr i32, ptr addrspace(5) %slots, i32 %bit
  store i32 %x, ptr addrspace(5) %slot
  %value = load i16, ptr addrspace(5) %slots
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %x
  store i16 %value, ptr addrspace(1) %at
  ret void
}

define i32 @promises(i8 signext %a, i16 zeroext %b, i1 signext %c, float nofpclass(nan) %f) {
  %wide.a = sext i8 %a to i32
  %wide.b = zext i16 %b to i32
  %wide.c = sext i1 %c to i32
  %small = icmp ult i16 %b, 40000
  call void @llvm.assume(i1 %small)
  %signed = call i32 @llvm.scmp.i32.i32(i32 %wide.a, i32 %wide.b)
  %unsigned = call i32 @llvm.ucmp.i32.i32(i32 %wide.a, i32 %wide.c)
  %unordered = fcmp uno float %f, 0.0
  %chosen = select i1 %unordered, i32 7, i32 %unsigned
  %likely = call i32 @llvm.expect.i32(i32 %signed, i32 1)
  %rare = icmp eq i8 %a, 3
  br i1 %rare, label %fail, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  %shifted = shl i32 %likely, 4
  %result = add i32 %shifted, %chosen
  ret i32 %result
}

define amdgpu_kernel void @resource(ptr addrspace(8) %buffer) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %x, 3
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %old, ptr addrspace(8) %buffer, i32 %offset, i32 4, i32 0)
  ret void
}

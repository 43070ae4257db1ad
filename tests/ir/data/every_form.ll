; Every form of instruction, in operations that all releases compile.
%pair = type { i32, [4 x float] }

@lds = internal addrspace(3) global [64 x i32] undef, align 4
@table = addrspace(4) constant [4 x i16] [i16 1, i16 -2, i16 3, i16 0]
@text = internal addrspace(4) constant [3 x i8] c"a\00\22"

define amdgpu_kernel void @"a kernel"(ptr addrspace(1) noalias align 16 %out, i32 %n, <2 x float> %v) #0 {
entry:
  %frame = alloca %pair, align 4, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = and i32 %id, 3
  %field = getelementptr inbounds %pair, ptr addrspace(5) %frame, i32 0, i32 1, i32 %low
  store volatile float 0x7FF4000000000000, ptr addrspace(5) %field
  %word = load i32, ptr addrspace(5) %field
  %slot = getelementptr [64 x i32], ptr addrspace(3) @lds, i32 0, i32 %id
  %old = atomicrmw add ptr addrspace(3) %slot, i32 %word syncscope("workgroup") monotonic
  %swap = cmpxchg weak ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @lds, i32 5), i32 %old, i32 7 acq_rel monotonic
  %won = extractvalue { i32, i1 } %swap, 1
  %again = insertvalue { i32, i1 } %swap, i32 -1, 0
  %first = extractvalue { i32, i1 } %again, 0
  fence syncscope("agent") release
  %entry.at = getelementptr i16, ptr addrspace(4) @table, i32 %low
  %half = load i16, ptr addrspace(4) %entry.at
  %wide = zext nneg i16 %half to i32
  switch i32 %n, label %loop [
    i32 1, label %done
    i32 2, label %done
  ]

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr addrspace(3) [ %slot, %entry ], [ @lds, %loop ]
  %next = add nuw nsw i32 %i, 1
  store atomic i32 %i, ptr addrspace(3) %at release, align 4
  %more = icmp samesign ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %count = phi i32 [ %wide, %entry ], [ %wide, %entry ], [ %next, %loop ]
  %both = or disjoint i32 %count, %first
  %frozen = freeze i32 %both
  %f = uitofp i32 %frozen to float
  %w = insertelement <2 x float> poison, float %f, i32 0
  %mixed = shufflevector <2 x float> %w, <2 x float> %v, <2 x i32> <i32 0, i32 3>
  %minus = fneg <2 x float> %mixed
  %scaled = fmul fast <2 x float> %minus, splat (float 2.5)
  %size = call <2 x float> @llvm.fabs.v2f32(<2 x float> %scaled)
  %x = extractelement <2 x float> %size, i32 1
  %less = fcmp olt float %x, -0.0
  %m0 = call i32 asm sideeffect "s_mov_b32 m0, -1\0A", "={m0}"()
  %mask = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %both, i32 %m0, i32 33) convergent
  %picked = select i1 %less, i64 %mask, i64 -9223372036854775808
  store i64 %picked, ptr addrspace(1) %out
  br i1 %won, label %end, label %never

never:
  unreachable

end:
  ret void
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,64" "target-features"="+fp32-denormals" }

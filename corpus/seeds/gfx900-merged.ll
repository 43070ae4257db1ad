; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

define amdgpu_gs { float, float, float } @main(i32 inreg %counts, i32 inreg %v1, i32 inreg %v2, i32 inreg %reserved, i32 inreg %reserved.1, i32 inreg %reserved.2, ptr addrspace(7) inreg %fat.base, i32 inreg %v7, i32 inreg %v8, <4 x i32> inreg %buffer, i32 %v10, i32 %v11, i32 %v12) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v13 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v14 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v13)
  %v15 = mul i32 %v14, 16
  %v16 = getelementptr i32, ptr addrspace(7) %fat.base, i32 %v15
  %v17 = alloca [8 x i32], align 16, addrspace(5)
  store <4 x i32> <i32 -452219083, i32 -452219083, i32 -452219083, i32 -452219083>, ptr addrspace(5) %v17, align 16
  %v19 = getelementptr i32, ptr addrspace(5) %v17, i32 4
  store <4 x i32> <i32 128711, i32 2147483647, i32 16777216, i32 -293008469>, ptr addrspace(5) %v19, align 16
  %v21 = mul i32 %v14, 64
  call void @llvm.amdgcn.init.exec(i64 -1)
  %v23 = and i32 %counts, 127
  %v24 = icmp ult i32 %v14, %v23
  %v25 = ashr i32 %v1, 15
  br i1 %v24, label %then, label %merge

then:
  %v27 = and i32 %v23, 65535
  %v28 = uitofp i32 %v27 to float
  %v29 = fadd float %v28, 1.0
  %v30 = fptoui float %v29 to i32
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %v30)
  %v32 = icmp slt i32 %v25, %v2
  %v33 = add i32 %v30, 886265125
  %v34 = select i1 %v32, i32 %v33, i32 32767
  store i32 %v34, ptr addrspace(7) %v16, align 4
  %v36 = sub i32 %v11, %v7
  br label %merge

merge:
  %v38 = phi i32 [ %v25, %entry ], [ %v36, %then ]
  %v39 = phi i32 [ %v10, %entry ], [ %v34, %then ]
  %v40 = lshr i32 %counts, 8
  %v41 = and i32 %v40, 127
  %v42 = icmp ult i32 %v14, %v41
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %v46 = and i32 %v41, 2147483647
  %v47 = ashr i32 %v38, 1
  %v48 = mul i32 %v46, %v47
  br i1 %v42, label %then.1, label %merge.1

then.1:
  %v50 = and i32 %v8, 31
  %v51 = ashr i32 -2147352577, %v50
  call void @llvm.amdgcn.s.sendmsg(i32 306, i32 %v51) convergent
  %v53 = getelementptr i32, ptr addrspace(5) %v17, i32 1
  store i32 -2147483648, ptr addrspace(5) %v53, align 4
  %v55 = and i32 %v39, 7
  %v56 = getelementptr i32, ptr addrspace(5) %v17, i32 %v55
  %v57 = load i32, ptr addrspace(5) %v56, align 4
  %v58 = lshr i32 %v57, 16
  %v59 = trunc i32 %v2 to i8
  %v60 = sext i8 %v59 to i32
  %v61 = ashr i32 %v12, 24
  %v62 = mul i32 %v60, %v61
  br label %merge.1

merge.1:
  %v64 = phi i32 [ %v48, %merge ], [ %v58, %then.1 ]
  %v65 = phi i32 [ 676085842, %merge ], [ %v62, %then.1 ]
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %v8) convergent
  %v67 = add i32 %v21, 0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v14, <4 x i32> %buffer, i32 %v67, i32 0, i32 0)
  %v69 = mul i32 12, %v7
  %v70 = trunc i32 %v69 to i8
  %v71 = zext i8 %v70 to i32
  %v72 = and i32 %v7, %v8
  %v73 = add i32 %v72, 16777214
  %v74 = add i32 %v71, %v73
  %v75 = bitcast i32 %v74 to float
  %v76 = bitcast i32 %v64 to float
  %v77 = bitcast i32 %v65 to float
  %v78 = insertvalue { float, float, float } undef, float %v75, 0
  %v79 = insertvalue { float, float, float } %v78, float %v76, 1
  %v80 = insertvalue { float, float, float } %v79, float %v77, 2
  ret { float, float, float } %v80
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

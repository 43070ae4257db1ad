; Images, buffers, swizzles and 16-bit constants, whose spelling varies among releases.
define amdgpu_ps void @main(<8 x i32> inreg %r, <4 x i32> inreg %s, i32 inreg %m, float %u, float %v, i32 %i, i32 %j, float %w) {
  %p = call float @llvm.amdgcn.fract.f32(float %u)
  %t = call <4 x float> @llvm.amdgcn.image.sample.c.d.2d.v4f32.f32.f32(i32 15, float %w, float %p, float %v, float %u, float %w, float %v, float %u, <8 x i32> %r, <4 x i32> %s, i1 0, i32 0, i32 0)
  %l = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32 15, i32 %j, i32 %i, <8 x i32> %r, i32 0, i32 3)
  %a = call i32 @llvm.amdgcn.image.atomic.add.2d.i32.i32(i32 %i, i32 %j, i32 %i, <8 x i32> %r, i32 0, i32 0)
  %b = call <4 x float> @llvm.amdgcn.struct.tbuffer.load.v4f32(<4 x i32> %s, i32 %a, i32 %i, i32 %m, i32 78, i32 1)
  %c = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %a, <4 x i32> %s, i32 4000, i32 0, i32 2)
  %sb = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %s, i32 4096, i32 0)
  %z = call i32 @llvm.amdgcn.ds.swizzle(i32 %c, i32 2079)
  %z2 = call i32 @llvm.amdgcn.ds.swizzle(i32 %z, i32 1234)
  %g = call i32 @llvm.amdgcn.s.getreg(i32 2817)
  %x0 = add i32 %z2, %g
  %x = xor i32 %x0, %sb
  %s1 = fadd <4 x float> %t, %l
  %s2 = fdiv <4 x float> %s1, %b
  call void @llvm.amdgcn.image.store.2d.v4f32.i32(<4 x float> %s2, i32 15, i32 %x, i32 %i, <8 x i32> %r, i32 0, i32 0)
  %e = extractelement <4 x float> %s2, i32 %m
  %d = fpext float %e to double
  %d1 = fmul double %d, 5.0
  %d2 = fdiv double -0.25, %d1
  %f = fptrunc double %d2 to float
  %h = fptrunc float %f to half
  %h1 = fmul half %h, 0xH3118
  %h2 = fadd half %h1, -7.0
  %hi = bitcast half %h2 to i16
  %i1 = add i16 %hi, 15360
  %i2 = mul i16 %i1, -300
  %v0 = insertelement <2 x i16> undef, i16 %i1, i32 0
  %v1 = insertelement <2 x i16> %v0, i16 %i2, i32 1
  %v2 = add <2 x i16> %v1, <i16 -3, i16 -3>
  %vh = bitcast <2 x i16> %v2 to <2 x half>
  %v3 = fmul <2 x half> %vh, <half 2.0, half 2.0>
  %v4 = fsub <2 x half> <half 0.0, half 1.0>, %v3
  %o = bitcast <2 x half> %v4 to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 3, float %o, float %f, float undef, float undef, i1 true, i1 true)
  ret void
}
declare float @llvm.amdgcn.fract.f32(float)
declare <4 x float> @llvm.amdgcn.image.sample.c.d.2d.v4f32.f32.f32(i32,float,float,float,float,float,float,float,<8 x i32>,<4 x i32>,i1,i32,i32)
declare <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32,i32,i32,<8 x i32>,i32,i32)
declare i32 @llvm.amdgcn.image.atomic.add.2d.i32.i32(i32,i32,i32,<8 x i32>,i32,i32)
declare <4 x float> @llvm.amdgcn.struct.tbuffer.load.v4f32(<4 x i32>,i32,i32,i32,i32,i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32,<4 x i32>,i32,i32,i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>,i32,i32)
declare i32 @llvm.amdgcn.ds.swizzle(i32,i32)
declare i32 @llvm.amdgcn.s.getreg(i32)
declare void @llvm.amdgcn.image.store.2d.v4f32.i32(<4 x float>,i32,i32,i32,<8 x i32>,i32,i32)
declare void @llvm.amdgcn.exp.f32(i32,i32,float,float,float,float,i1,i1)

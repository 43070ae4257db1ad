; With -amdgpu-s-branch-bits=5, both branches are too long for s_cbranch.
define amdgpu_cs float @main(i32 inreg %n, i32 %x) {
e:
  %c0 = icmp eq i32 %n, 0
  br i1 %c0, label %z, label %l
l:
  %i = phi i32 [0,%e],[%j,%l]
  call void asm sideeffect "v_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64\0Av_nop_e64",""()
  %j = add i32 %i, 1
  %c = icmp eq i32 %j, %n
  br i1 %c, label %z, label %l
z:
  ret float 1.0
}

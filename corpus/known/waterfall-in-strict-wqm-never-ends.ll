; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-amd-amdpal -mcpu=gfx1170 -O2 %s -o -
; entry: @main
; input: exec=0x23511ec4 memory=0x25c3
;   %v0[0] = 0x36cd8d8f, 0xd79b9498, 0x6d6d4f4e, 0x7c0b99fd, 0xdd7ac137, 0xa085626e, 0xbf800000, 1, 0x143a26a3,
;     0xb2373a03, 0x6de72d3e, 5, 11, 0xc91312b3, 0x63e151e1, 255, 0xbf800000, 0x7fffffff, 0x2d16cadb, 0x9aaae71,
;     19, 0x7ab0822d, 7, 0x3f800000*2, 255, 0x390261d, 0xa43e2c9b, 0xffff8000, 10, -1, 0xca0df17f
;   %v0[1] = 0xbe5b499a, 0x80000000, 0x8bc4ec30, 0x41241ee6, 21, 0xf78da0ea, 0xc3d369ae, 0x800000, 0x671efa0b,
;     1, 32, 0xc79a4580, 0x8000, 0x139c0bde, 0xb6044006, 0, 0xbf800000, 7, 0x6c65d6e5, 0x4204373e, 0x3f800000,
;     0xf9c53c92, 8, 13, 0x2453fc65, 15, 0x9fbd63dc, 0x75cdafbb, 0xf48bedd3, 1, 0x78834541, 30
;   %v0[2] = 0x800000, 0x3f800000, 0x4d9a4a20, 0x3c00bc00, 63, 0x1b37346a, 48, 0x9439d06b, 0x80000000,
;     0xa16f46ea, 11, 0x85c0085f, 62, 0xa7104afc, 0x393a9354, 43, 0x650ec5fc, 0xca4a152b, 0x9dd6aa3b, 4,
;     26, 6, 61, 41, 0xb7a93b37, 0xc6bdd72b, 0x800000, 25, 0x29185b64, 0xd4664bbc, -1, 0x3c00bc00
;   %v0[3] = 0x488ecb97, 255, 9, 0xfc2e67b7, -1, 0x2e7cc960, 0x80000000, 0xde1fabe0, 14, 33, 4, 0x3c00bc00,
;     49, 0x800000, 0x6d5cd09b, 4, 0x48a95a06, 0xffffff, 0x799db4cc, 0x8000, 24, 0xcbc36156, 0x83b54952,
;     0x27573813, 0x7dda6204, 26, 0x36309507, 0, 7, 1, 0x24a29573, 51
;   %v0[4] = 0x374b0420, 0xc39ad0eb, 48, 0x8f304c1, 0x6799572f, 0x2c780b1, 59, 0xd5ce7d13, 28, 0xf738d541,
;     0x1898f247, 0x9638b1b3, 0x92e51319, 57, 0xd60186c1, 44, 0xe13110c6, 0xffff8000, 0x59b134dc, 0xcc62d53b,
;     6, 0x6b758b5a, 0xf64dc225, 0x25978cfe, 5, 0x8a9abeef, 19, 0xffff8000, 0xb9d2d692, 53, 58, 0x4ccc3b45
;   %v0[5] = 42, 0x5a9df459, 44, 0x62a3cdd1, 60, 13, 0xf6c9e821, 0x2dd6b89e, 0xc7409a2c, 0x99f2c41, 0x75a829f0,
;     0x933dd2c3, 0xb0434d4c, 40, 0xf7f89f55, 0x8000, 0xffffff, 0xffff, 0x7e45c84c, 0x643e0c7d, 0x391ff160,
;     0x8fbf5284, 0xc0e261ee, 128, 61, 0xffff, 0x3f800000, 0, 0xccbe42a8, 0xd239cc7c, 0x242ac4ee, 0x8a2cc42c
;   %v0[6] = 0xbf800000, 0xbd3c87b3, 0x477c107b, 0xf878163c, 0x4c9b1468, 57, 34, 0xe94af982, 0x39d0920,
;     0xbf800000, 0xffffff, 27, 0x20471aa, 36, 0xbf800000, 0x7c1d814c, 0x65869287, 0x514dc563, 0xec92dc5e,
;     0x6378e888, 0x7f800000, 0xde309b89, 0x46ac7a00, 10, 0xffffff, 0x3f0624d3, 0xbf800000, 0x80b8cec8,
;     0xffffff*2, 35, 3
;   %v0[7] = 0x7f800000*2, 0xe792efa, 61, 0x85cf4820, 0xffffff, 0x9844cb6a, 0x21680e0c, 255, 0xcbdb4454,
;     38, 0xffff, 0x80000000, 0x60262d2b, 0x3f800000, 0xaa715cce, 0x785aa07b, 0x9964df62, 0xc44b79e0, 0x3f800000,
;     0xe89324e0, 0x58c57f8a, 0xe9053f2d, 51, 0xfc474c5a, 61, 0xbf800000, 31, 0xbf800000, 0xb0243362, 0x9164a6fd,
;     0x4e5119bd
;   global[0x123404000020] = 0x287eb480, 0x3410, 0x7fffffff, 0x30016fac
;   global[0x123404000060] = 0xcc9d000, 0x402890, 0x7fffffff, 0x10016fac, 0x7290340, 0x4028c0, 0x7fffffff, 0x10016fac
;   global[0x123404000080] = 0x19df600, 0x402880, 0x7fffffff, 0x10016fac, 0x1aa41200, 0x402b00, 0x7fffffff, 0x10016fac

; The v_readfirstlane_b32 of a loop over a divergent descriptor runs in whole quads and its compare does not, so the
; loop may pick a descriptor that no lane has.
; pass: si-wqm
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(<8 x i32> %v0) "InitialPSInputAddr"="65535" {
entry:
  %image.sample = call float @llvm.amdgcn.image.sample.o.2darray.f32.f32(i32 1, i32 0, float 0.0, float -0.0, float 1.0, <8 x i32> zeroinitializer, <4 x i32> <i32 162180721, i32 1107572542, i32 4, i32 32768>, i1 false, i32 0, i32 0)
  %image.msaa.load = call { <4 x float>, i32 } @llvm.amdgcn.image.msaa.load.2darraymsaa.sl_v4f32i32s.i32(i32 8, i32 0, i32 0, i32 -310798959, i32 255, <8 x i32> %v0, i32 1, i32 0)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.msaa.load, 0
  %extractelement = extractelement <4 x float> %extractvalue, i32 0
  %strict.wqm = call float @llvm.amdgcn.strict.wqm.f32(float %extractelement)
  call void @llvm.amdgcn.exp.f32(i32 7, i32 5, float %strict.wqm, float 0.0, float %extractelement, float undef, i1 true, i1 true)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %image.sample, <4 x i32> <i32 498874048, i32 1136, i32 2147483647, i32 805400492>, i32 0, i32 8192, i32 0)
  ret void
}

declare float @llvm.amdgcn.image.sample.o.2darray.f32.f32(i32, i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare { <4 x float>, i32 } @llvm.amdgcn.image.msaa.load.2darraymsaa.sl_v4f32i32s.i32(i32, i32, i32, i32, i32, <8 x i32>, i32, i32)
declare float @llvm.amdgcn.strict.wqm.f32(float)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)

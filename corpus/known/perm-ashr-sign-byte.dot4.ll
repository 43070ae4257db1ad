; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1[0] = 0xd0eb6853
;   %v1[1] = 0xd0eb6853

; The bytes are those of a v_dot4.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs float @main(i32 %v0, <2 x i32> %v1) {
entry:
  %bitcast = bitcast <2 x i32> %v1 to i64
  %ashr = ashr i64 %bitcast, 48
  %trunc = trunc i64 %bitcast to i8
  %sext = sext i8 %trunc to i32
  %lshr = lshr i64 %ashr, 48
  %trunc.1 = trunc i64 %lshr to i8
  %sext.1 = sext i8 %trunc.1 to i32
  %mul = mul i32 %sext, %sext.1
  %add = add i32 %v0, %mul
  %trunc.2 = trunc i64 %bitcast to i8
  %sext.2 = sext i8 %trunc.2 to i32
  %trunc.3 = trunc i64 %ashr to i8
  %sext.3 = sext i8 %trunc.3 to i32
  %mul.1 = mul i32 %sext.2, %sext.3
  %add.1 = add i32 %mul.1, %add
  %bitcast.1 = bitcast i32 %add.1 to float
  ret float %bitcast.1
}

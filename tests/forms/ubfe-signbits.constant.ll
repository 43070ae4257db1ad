; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; Of a negative constant.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_hs float @main() {
entry:
  %ubfe = call i32 @llvm.amdgcn.ubfe.i32(i32 -13752, i32 0, i32 24)
  %bitcast = bitcast i32 %ubfe to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)

; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; The same for sbfe.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %sbfe = call i32 @llvm.amdgcn.sbfe.i32(i32 -1333619623, i32 0, i32 -1342826387)
  %bitcast = bitcast i32 %sbfe to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.sbfe.i32(i32, i32, i32)

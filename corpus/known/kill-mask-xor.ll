; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O2 %s -o -

; The lanes to kill are computed as condition xor exec. If the condition was computed before a divergent
; branch, lanes outside the branch whose bit is set are removed from the live mask as well.
; releases: bad 13-19; good 11-12, 20-24
; upstream: https://github.com/llvm/llvm-project/pull/122736
; shows: miscompile

declare void @llvm.amdgcn.kill(i1)
define amdgpu_ps float @main(i32 %a, i32 %b) {
entry:
  %small = icmp ult i32 %a, 10
  %enter = icmp ugt i32 %b, 3
  %x = select i1 %small, i32 %a, i32 %b
  br i1 %enter, label %test, label %join
test:
  call void @llvm.amdgcn.kill(i1 %small)
  br label %join
join:
  %ok = icmp ne i32 %x, 1000
  call void @llvm.amdgcn.kill(i1 %ok)
  %f = bitcast i32 %x to float
  ret float %f
}

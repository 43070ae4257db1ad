; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -

; The access comes before the call, in a loop.
; releases: bad 22-23; good none; unchecked 24
; shows: m0-uninit

@shared.7ad43e = internal addrspace(3) global [4105 x i8] undef, align 16

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  store <4 x i32> zeroinitializer, ptr addrspace(3) @shared.7ad43e, align 16
  br label %bb1

bb1:
  store i16 0, ptr addrspace(3) @shared.7ad43e, align 2
  %call = call amdgpu_gfx i32 @callee1() convergent
  %icmp = icmp ne i32 1, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

declare amdgpu_gfx i32 @callee1()

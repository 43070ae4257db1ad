; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O0 %s -o -

; llc faults in constrainRegClass while it emits the selected code. It takes an xor with the sign bit, so
; likely the match of that xor as a source modifier of v_cndmask_b32 returns a wrong node.
; pass: amdgpu-isel
; releases: bad 22-24; good 9-21
; says: fault [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: signal

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, <2 x i32> %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %or = or <2 x i32> %v0, <i32 1, i32 1>
  %icmp = icmp eq <2 x i32> %v0, zeroinitializer
  %xor = xor <2 x i32> %or, <i32 -2147483648, i32 -2147483648>
  %select = select <2 x i1> %icmp, <2 x i32> %xor, <2 x i32> zeroinitializer
  store <2 x i32> %select, ptr addrspace(1) %s0, align 8
  ret void
}

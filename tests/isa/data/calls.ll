; A kernel that calls a function, which reads a constant table and writes a variable.
@t = internal addrspace(4) constant [4 x i32] [i32 1,i32 2,i32 3,i32 4]
@l = internal addrspace(3) global [64 x i32] undef
@g = addrspace(1) global i32 0
define internal i32 @f(i32 %x) noinline {
  %p = getelementptr [4 x i32], [4 x i32] addrspace(4)* @t, i32 0, i32 %x
  %v = load i32, i32 addrspace(4)* %p
  store i32 %v, i32 addrspace(1)* @g
  ret i32 %v
}
define amdgpu_kernel void @k(i32 addrspace(1)* %o, i32 %x) {
  %v = call i32 @f(i32 %x)
  %p = getelementptr [64 x i32], [64 x i32] addrspace(3)* @l, i32 0, i32 %x
  store volatile i32 %v, i32 addrspace(3)* %p
  %c = icmp eq i32 %v, 3
  br i1 %c, label %a, label %b
a:
  store volatile i32 %v, i32 addrspace(1)* %o
  store volatile i32 %v, i32 addrspace(1)* %o
  br label %b
b:
  ret void
}

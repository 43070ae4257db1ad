; RUN: llc -mtriple=amdgcn -mcpu=gfx700 < %s
define i32 @f() {
  ret i32 1
}

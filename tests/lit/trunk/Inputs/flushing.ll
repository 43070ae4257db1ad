define amdgpu_ps float @main(float %a, float %b) #0 {
  %quotient = fdiv float %a, %b
  ret float %quotient
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" nounwind "denormal-fp-math"="ieee" }

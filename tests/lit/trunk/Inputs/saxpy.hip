__attribute__((global)) void saxpy(float *y, const float *x, float a, int n) {
    int i = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + __builtin_amdgcn_workitem_id_x();
    if (i < n)
        y[i] += a * x[i];
}

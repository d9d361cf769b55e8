// The instructions that NVRTC has no function for without CUDA's headers.

typedef unsigned short Half;

__device__ float to_float(Half half) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(half));
    return value;
}

__device__ Half to_half(float value) {
    Half half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(value));
    return half;
}

__device__ void add_atomically(float *sums, float4 terms) {
#if __CUDA_ARCH__ >= 900
    asm volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(__cvta_generic_to_global(sums)),
                 "f"(terms.x), "f"(terms.y), "f"(terms.z), "f"(terms.w));
#else
    atomicAdd(sums, terms.x);
    atomicAdd(sums + 1, terms.y);
    atomicAdd(sums + 2, terms.z);
    atomicAdd(sums + 3, terms.w);
#endif
}

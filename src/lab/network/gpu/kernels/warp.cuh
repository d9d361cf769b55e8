// A warp is 32 threads that run in step, and can read one another's registers. Its threads are its lanes.

typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;

constexpr int WARP = 32;
constexpr u32 ALL_LANES = ~0u;

__device__ int lane() { return threadIdx.x % WARP; }
__device__ int warp() { return threadIdx.x / WARP; }

template <class Number> __device__ Number of_lane(Number value, int source) {
    return __shfl_sync(ALL_LANES, value, source);
}

// The sum over the lanes whose numbers are equal modulo STRIDE.
template <int STRIDE = 1, class Number> __device__ Number warp_sum(Number value) {
#pragma unroll
    for (int distance = STRIDE; distance < WARP; distance *= 2) {
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    }
    return value;
}

__device__ float4 operator+(float4 a, float4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
__device__ float4 operator*(float4 a, float4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
__device__ float4 load4(const float *numbers) { return *reinterpret_cast<const float4 *>(numbers); }

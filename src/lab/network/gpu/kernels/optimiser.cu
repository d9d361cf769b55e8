// AdamW with a factoriser, as `optimiser.rs` explains it. Each thread moves one weight, or one in each king
// bucket.

struct AdamW {
    float unbiased_rate, kept, epsilon;

    // `moments` are the running means of the gradient and of its square.
    __device__ float change(float gradient, float2 &moments) const {
        float2 old = moments;
        float mean = MEAN_DECAY * old.x + (1 - MEAN_DECAY) * gradient;
        float variance = VARIANCE_DECAY * old.y + (1 - VARIANCE_DECAY) * gradient * gradient;
        moments = {mean, variance};
        return -unbiased_rate * mean / (sqrtf(variance) + epsilon);
    }
};

struct Rule {
    AdamW step;
    float limit;
    // A weight is rounded to a multiple of one over `unit`, and stays there, once it is within `reach` units
    // of one.
    float unit, reach;
};

struct Weights {
    float *exact;
    Half *halves;
    float *gradient;
    float2 *moments;

    // Also clears the gradient.
    __device__ void move(int index, const Rule &rule, float extra_change) const {
        float weight = exact[index], rounded = rintf(weight * rule.unit);
        float moved =
            weight * rule.step.kept + rule.step.change(gradient[index], moments[index]) + extra_change;
        bool is_frozen = fabsf(weight * rule.unit - rounded) < rule.reach;
        weight = is_frozen ? rounded / rule.unit : fminf(fmaxf(moved, -rule.limit), rule.limit);
        exact[index] = weight, halves[index] = to_half(weight), gradient[index] = 0;
    }
};

extern "C" __global__ void copy_halves(const float *exact, Half *halves, u32 length) {
    u32 index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < length) halves[index] = to_half(exact[index]);
}

extern "C" __global__ void move_weights(float *exact, Half *halves, float *gradient, float2 *moments,
                                        u32 start, u32 end, Rule rule) {
    u32 index = start + blockIdx.x * blockDim.x + threadIdx.x;
    if (index < end) Weights{exact, halves, gradient, moments}.move(index, rule, 0);
}

extern "C" __global__ void move_features(float *exact, Half *halves, float *gradient, float2 *moments,
                                         float2 *factoriser_moments, AdamW factoriser, Rule rule) {
    constexpr int BUCKET = FEATURES * WIDTH, END = BIAS_ROW * WIDTH;
    int feature = blockIdx.x * blockDim.x + threadIdx.x;
    if (feature >= BUCKET) return;
    float total = 0;
    for (int index = feature; index < END; index += BUCKET) total += gradient[index];
    float shared = factoriser.change(total, factoriser_moments[feature]);
    for (int index = feature; index < END; index += BUCKET) {
        Weights{exact, halves, gradient, moments}.move(index, rule, shared);
    }
}

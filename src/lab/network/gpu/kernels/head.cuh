// The head, for the siblings of one record. Each has a warp, and each lane is a neuron of both layers.

// The head's rows after those of the motifs, in the order of `Head`.
constexpr int FIRST_LAYER = MOTIFS, SECOND_LAYER = FIRST_LAYER + 2 * GROUPS,
              SECOND_BIAS = SECOND_LAYER + WARP;
constexpr int HEAD_OUTPUTS = SECOND_BIAS + 1;

// What the warps tell one another, by sibling. "By x" is the gradient of the loss with respect to x.
struct HeadNotes {
    // What each row from `FIRST_LAYER` on is multiplied by.
    float inputs[MAX_SIBLINGS][HEAD_OUTPUTS - FIRST_LAYER];
    float by_first[MAX_SIBLINGS][WARP], by_second[MAX_SIBLINGS][WARP];
    alignas(16) float by_groups[MAX_SIBLINGS][2 * GROUPS];
};

struct HeadPass {
    const float *rows;
    int outputs;
    // The first lanes each have a group's sum, and the others zero.
    float group, first, second;

    __device__ float weight(int row) const { return rows[row * WARP + lane()]; }

    __device__ float forward(const Sample &sample) {
        first = 0, second = weight(SECOND_BIAS);
#pragma unroll 8
        for (int index = 0; index < sample.motif_count; index++) first += weight(sample.motifs[index]);
#pragma unroll 8
        for (int input = 0; input < 2 * GROUPS; input++)
            first += of_lane(group, input) * weight(FIRST_LAYER + input);
        first = __saturatef(first);
#pragma unroll 8
        for (int input = 0; input < WARP; input++) {
            second += of_lane(first * first, input) * weight(SECOND_LAYER + input);
        }
        second = fmaxf(second, 0);
        return warp_sum(group + first * first * weight(outputs) + second * weight(outputs + 1));
    }

    // The gradient by the input that `row` weighs.
    __device__ float by_input(int row, float by_sum) const {
        float total = 0;
#pragma unroll 2
        for (int neuron = 0; neuron < WARP; neuron += 4) {
            float4 weights = load4(rows + row * WARP + neuron);
            total += weights.x * of_lane(by_sum, neuron) + weights.y * of_lane(by_sum, neuron + 1) +
                     weights.z * of_lane(by_sum, neuron + 2) + weights.w * of_lane(by_sum, neuron + 3);
        }
        return total;
    }

    __device__ void backward(float by_output, HeadNotes &notes, float *gradient) const {
        int sibling = warp();
        atomicAdd(&gradient[outputs * WARP + lane()], by_output * first * first);
        atomicAdd(&gradient[(outputs + 1) * WARP + lane()], by_output * second);
        float by_second = second > 0 ? by_output * weight(outputs + 1) : 0;
        float by_squared = by_output * weight(outputs) + by_input(SECOND_LAYER + lane(), by_second);
        float by_first = first < 1 ? 2 * first * by_squared : 0;
        float by_group = by_output + by_input(FIRST_LAYER + lane() % (2 * GROUPS), by_first);

        notes.by_first[sibling][lane()] = by_first, notes.by_second[sibling][lane()] = by_second;
        notes.inputs[sibling][SECOND_LAYER - FIRST_LAYER + lane()] = first * first;
        if (lane() == 0) notes.inputs[sibling][SECOND_BIAS - FIRST_LAYER] = 1;
        if (lane() < 2 * GROUPS)
            notes.inputs[sibling][lane()] = group, notes.by_groups[sibling][lane()] = by_group;
    }
};

// Adds the gradient by the dense layers and by the motifs. The block's warps share out the rows.
template <class Sets>
__device__ void add_head_gradient(const HeadNotes &notes, const Sets &sets, int motif_set, float *gradient) {
    int warps = blockDim.x / WARP;
    for (int row = FIRST_LAYER + warp(); row < HEAD_OUTPUTS; row += warps) {
        float total = 0;
#pragma unroll
        for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
            float by_sum = (row < SECOND_LAYER ? notes.by_first : notes.by_second)[sibling][lane()];
            total += by_sum * notes.inputs[sibling][row - FIRST_LAYER];
        }
        atomicAdd(&gradient[row * WARP + lane()], total);
    }
    for (int index = warp(); index < sets.lengths[motif_set]; index += warps) {
        RowUse use = sets.at(motif_set, index);
        float total = 0;
#pragma unroll
        for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
            if (use.is_by(sibling)) total += notes.by_first[sibling][lane()];
        }
        atomicAdd(&gradient[use.row() * WARP + lane()], total);
    }
}

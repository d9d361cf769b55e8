// The loss and the gradient of a batch. Each record has a block of threads.
//
// The weights are one array: the feature transformer's rows, the relations' and the head's. Rows of inputs
// are read from a copy in half precision, since memory sets the pace.

constexpr int RELATIONS_AT = ROWS * WIDTH, HEAD_AT = RELATIONS_AT + RELATIONS * RELATION_WIDTH;
constexpr int WARPS = BACKPROP_THREADS / WARP;

// The mover's set of pieces and of relations is followed by the opponent's.
enum Set { PIECE_SET = 0, RELATION_SET = 2, MOTIF_SET = 4, SETS };
// A board has at most 240 relations, a king's move may mirror them all, and no move makes 64 more.
typedef RowSets<SETS, 1024, 4096> InputSets;

// A warp lists one sibling's rows, with a lane for each piece.
__device__ void list_inputs(const Sample &sample, const u16 *relation_bases, InputSets &sets) {
    for (int index = lane(); index < sample.motif_count; index += WARP) {
        sets.add(MOTIF_SET, sample.motifs[index], warp(), true);
    }
    Board board = sample.board;
    if (sample.motif_count == 0 || lane() >= count(board.occupied())) return;
    int square = nth(board.occupied(), lane());
    Bitboard related = RELATION_WIDTH > 0 ? partners(board, square) : 0;
    for (int turn = 0; turn < 2; turn++) {
        Perspective perspective(board, board.mover ^ turn);
        sets.add(PIECE_SET + turn, perspective.row(board, square), warp());
        for (Bitboard left = related; left;) {
            int row = perspective.relation_row(relation_bases, board, square, take_first(left));
            sets.add(RELATION_SET + turn, row, warp());
        }
    }
}

// One thread's part of the feature transformer: four neurons of one side, for every sibling.
struct Neurons {
    int turn, first;
    // The accumulators, then their clipped values, and at last the gradient by them.
    float4 values[MAX_SIBLINGS];

    __device__ int output_at(int bucket) const { return (BIAS_ROW + 1 + 2 * bucket + turn) * WIDTH + first; }

    __device__ void add_rows(const InputSets &sets, int set, const Half *rows, int width) {
        auto load = [&](int row) { return *reinterpret_cast<const uint2 *>(rows + row * width + first); };
        sets.sum<8>(set + turn, load, [&](RowUse use, uint2 pairs) {
            float4 row = {to_float(pairs.x), to_float(pairs.x >> 16), to_float(pairs.y),
                          to_float(pairs.y >> 16)};
#pragma unroll
            for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
                if (use.is_by(sibling)) values[sibling] = values[sibling] + row;
            }
        });
    }

    __device__ void add_row_gradients(const InputSets &sets, int set, float *rows, int width) const {
#pragma unroll 2
        for (int index = 0; index < sets.lengths[set + turn]; index++) {
            RowUse use = sets.at(set + turn, index);
            float4 total = {};
#pragma unroll
            for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
                if (use.is_by(sibling)) total = total + values[sibling];
            }
            // Most neurons are clipped, and have no gradient.
            if (total.x != 0 || total.y != 0 || total.z != 0 || total.w != 0) {
                add_atomically(rows + use.row() * width + first, total);
            }
        }
    }

    // Writes this warp's share of each sibling's group sums.
    __device__ void forward(const InputSets &sets, const int *buckets, const float *weights,
                            const Half *halves, float4 (*shares)[GROUPS / 4]) {
#pragma unroll
        for (float4 &value : values) value = load4(weights + BIAS_ROW * WIDTH + first);
        add_rows(sets, PIECE_SET, halves, WIDTH);
        if (first < RELATION_WIDTH) add_rows(sets, RELATION_SET, halves + RELATIONS_AT, RELATION_WIDTH);
#pragma unroll
        for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
            float4 &value = values[sibling];
            value = {__saturatef(value.x), __saturatef(value.y), __saturatef(value.z), __saturatef(value.w)};
            float4 terms = value * value * load4(weights + output_at(buckets[sibling]));
            terms = {warp_sum<2>(terms.x), warp_sum<2>(terms.y), warp_sum<2>(terms.z), warp_sum<2>(terms.w)};
            if (lane() < 2) shares[sibling][lane()] = terms;
        }
    }

    __device__ void backward(const InputSets &sets, const int *buckets, const float *weights,
                             const HeadNotes &notes, float *gradient) {
        float4 by_bias = {}, by_output = {};
#pragma unroll
        for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
            float4 &value = values[sibling],
                   by_groups = load4(&notes.by_groups[sibling][turn * GROUPS + first % GROUPS]);
            int output = output_at(buckets[sibling]);
            by_output = by_output + by_groups * value * value;
            if (sibling == MAX_SIBLINGS - 1 || buckets[sibling + 1] != buckets[sibling]) {
                add_atomically(gradient + output, by_output);
                by_output = {};
            }
            auto slope = [](float clipped) { return clipped < 1 ? 2 * clipped : 0; };
            float4 slopes = {slope(value.x), slope(value.y), slope(value.z), slope(value.w)};
            value = slopes * by_groups * load4(weights + output);
            by_bias = by_bias + value;
        }
        add_atomically(gradient + BIAS_ROW * WIDTH + first, by_bias);
        add_row_gradients(sets, PIECE_SET, gradient, WIDTH);
        if (first < RELATION_WIDTH)
            add_row_gradients(sets, RELATION_SET, gradient + RELATIONS_AT, RELATION_WIDTH);
    }
};

__device__ float sigmoid(float output) { return 1 / (1 + expf(-STEEPNESS * output)); }

// Adds to the three sums of `Loss`, and if it `learns` to the gradient.
extern "C" __global__ void __launch_bounds__(BACKPROP_THREADS, 1024 / BACKPROP_THREADS)
    backprop(const Sample *samples, const u16 *relation_bases, const float *weights, const Half *halves,
             float *gradient, double *loss, u32 learns) {
    __shared__ InputSets sets;
    __shared__ HeadNotes notes;
    __shared__ float4 shares[WARPS][MAX_SIBLINGS][GROUPS / 4];
    __shared__ int buckets[MAX_SIBLINGS], is_used[MAX_SIBLINGS];
    __shared__ float errors[MAX_SIBLINGS];

    bool has_sibling = warp() < MAX_SIBLINGS;
    const Sample &sample = samples[blockIdx.x * MAX_SIBLINGS + warp() % MAX_SIBLINGS];
    sets.clear();
    if (has_sibling) {
        if (lane() == 0)
            buckets[warp()] = sample.board.output_bucket(), is_used[warp()] = sample.motif_count > 0;
        list_inputs(sample, relation_bases, sets);
    }
    __syncthreads();

    Neurons neurons = {warp() % 2, 4 * (warp() / 2 * WARP + lane())};
    if (neurons.first < WIDTH) neurons.forward(sets, buckets, weights, halves, shares[warp()]);
    __syncthreads();

    HeadPass head = {weights + HEAD_AT, HEAD_OUTPUTS + 2 * buckets[warp() % MAX_SIBLINGS]};
    float predicted = 0;
    if (has_sibling) {
        for (int source = lane() / GROUPS; source < WIDTH / 64 && lane() < 2 * GROUPS; source += 2) {
            head.group += reinterpret_cast<const float *>(shares[source][warp()])[lane() % GROUPS];
        }
        predicted = sigmoid(head.forward(sample));
        if (lane() == 0) errors[warp()] = is_used[warp()] ? predicted - sigmoid(sample.target) : 0;
    }
    __syncthreads();

    if (has_sibling) {
        bool counts = lane() < MAX_SIBLINGS && is_used[lane()];
        float error = counts ? errors[lane()] : 0, siblings = warp_sum(float(counts));
        float shared = warp_sum(error) / siblings, squares = warp_sum(error * error);
        if (warp() == 0 && lane() < 3) {
            float among_siblings = squares - siblings * shared * shared;
            atomicAdd(&loss[lane()], double(lane() == 0 ? squares : lane() == 1 ? among_siblings : siblings));
        }
        float own = errors[warp()], slope = 2 * predicted * (1 - predicted) * STEEPNESS;
        float by_output = is_used[warp()] ? slope * (own + CONTRAST * (own - shared)) : 0;
        if (learns) head.backward(by_output, notes, gradient + HEAD_AT);
    }
    if (!learns) return;
    __syncthreads();

    add_head_gradient(notes, sets, MOTIF_SET, gradient + HEAD_AT);
    if (neurons.first < WIDTH) neurons.backward(sets, buckets, weights, notes, gradient);
}

// The teacher's scores, as `teacher/evaluator.rs` finds them. Each record has a block, with a warp for each
// sibling.

constexpr int TEACHER_QUADS = TEACHER_WIDTH / 4;

struct LayerStack {
    // For each four inputs and each four outputs, a word of four weights for each of those outputs.
    int4 first[TEACHER_QUADS][4];
    int first_bias[16], second_bias[WARP];
    signed char second[WARP][WARP], last[WARP];
    int last_bias;
};

typedef RowSets<2, 32 * MAX_SIBLINGS, 1024> TeacherSets;

__device__ int teacher_feature(const Board &board, int side, int square) {
    int king = board.king(side), flips = 56 * side + (king % 8 < 4 ? 7 : 0);
    int king_bucket = 4 * (7 - (king ^ flips) / 8) + 7 - (king ^ flips) % 8;
    return 64 * (11 * king_bucket + min(board.piece_at(square) ^ side, 10)) + (square ^ flips);
}

__device__ int clip(int value) { return min(max(value, 0), 127); }

// Two products of 16-bit sums, in the two low bytes.
__device__ u32 multiply_pairs(u32 left, u32 right) {
    return clip(short(left)) * clip(short(right)) >> 7 |
           clip(int(left) >> 16) * clip(int(right) >> 16) >> 7 << 8;
}

// Sets four products of each sibling. The mover's quads come first.
__device__ void activate(const TeacherSets &sets, const uint2 *bias, const uint2 *rows, int quad,
                         u32 (*products)[TEACHER_QUADS]) {
    constexpr int HALF = TEACHER_QUADS / 2;
    auto factors = [&](const uint2 *row) {
        uint2 left = row[quad % HALF], right = row[quad % HALF + HALF];
        return uint4{left.x, left.y, right.x, right.y};
    };
    uint4 sums[MAX_SIBLINGS];
#pragma unroll
    for (uint4 &sum : sums) sum = factors(bias);
    auto load = [&](int row) { return factors(rows + row * TEACHER_QUADS); };
    sets.sum<4>(quad / HALF, load, [&](RowUse use, uint4 row) {
#pragma unroll
        for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
            uint4 &sum = sums[sibling];
            if (use.is_by(sibling)) {
                sum = {__vadd2(sum.x, row.x), __vadd2(sum.y, row.y), __vadd2(sum.z, row.z),
                       __vadd2(sum.w, row.w)};
            }
        }
    });
#pragma unroll
    for (int sibling = 0; sibling < MAX_SIBLINGS; sibling++) {
        uint4 sum = sums[sibling];
        products[sibling][quad] = multiply_pairs(sum.x, sum.z) | multiply_pairs(sum.y, sum.w) << 16;
    }
}

__device__ int deep_term(const LayerStack &stack, const u32 *products) {
    int4 sums = {};
#pragma unroll 4
    for (int quad = lane() / 4; quad < TEACHER_QUADS; quad += WARP / 4) {
        int inputs = products[quad];
        int4 weights = inputs ? stack.first[quad][lane() % 4] : int4{};
        sums = {__dp4a(inputs, weights.x, sums.x), __dp4a(inputs, weights.y, sums.y),
                __dp4a(inputs, weights.z, sums.z), __dp4a(inputs, weights.w, sums.w)};
    }
    sums = {warp_sum<4>(sums.x), warp_sum<4>(sums.y), warp_sum<4>(sums.z), warp_sum<4>(sums.w)};
    int second = stack.second_bias[lane()], skipping = 0;
#pragma unroll
    for (int neuron = 0; neuron < 16; neuron++) {
        int part = neuron % 4 == 0 ? sums.x : neuron % 4 == 1 ? sums.y : neuron % 4 == 2 ? sums.z : sums.w;
        int first = of_lane(part, neuron / 4) + stack.first_bias[neuron];
        if (neuron == 15) {
            skipping = first * 9600ll / 8128;
        } else {
            int squared = min(1ll * first * first >> 19, 127ll);
            second +=
                squared * stack.second[lane()][neuron] + clip(first >> 6) * stack.second[lane()][15 + neuron];
        }
    }
    return (stack.last_bias + skipping + warp_sum(clip(second >> 6) * stack.last[lane()])) / 16;
}

__device__ float centipawns_per_unit(const Board &board) {
    int material = 0;
    for (int kind = PAWN; kind < KING; kind++) material += PIECE_VALUES[kind] * count(board.kind(kind));
    return CENTIPAWNS_PER_UNIT * (1 + MATERIAL_SWING * (2 * material / FULL_MATERIAL - 1));
}

// Gives a score to each label that is `UNSCORED`.
extern "C" __global__ void __launch_bounds__(MAX_SIBLINGS *WARP, 3)
    score(Record *records, const uint2 *bias, const uint2 *rows, const int *linear,
          const LayerStack *stacks) {
    __shared__ TeacherSets sets;
    __shared__ u32 products[MAX_SIBLINGS][TEACHER_QUADS];

    Record &record = records[blockIdx.x];
    Label label = record.labels[warp()];
    bool is_wanted = label.after && label.centipawns == UNSCORED;
    Board parent = record.parent(), board = is_wanted ? after(parent, label.after) : parent;
    float scale = centipawns_per_unit(parent);
    int bucket = board.output_bucket(), linear_term = 0;
    sets.clear();
    if (is_wanted && lane() < count(board.occupied())) {
        int square = nth(board.occupied(), lane());
        for (int turn = 0; turn < 2; turn++) {
            int feature = teacher_feature(board, board.mover ^ turn, square);
            sets.add(turn, feature, warp());
            linear_term += (turn ? -1 : 1) * linear[8 * feature + bucket];
        }
    }
    __syncthreads();

    for (int quad = threadIdx.x; quad < TEACHER_QUADS; quad += blockDim.x)
        activate(sets, bias, rows, quad, products);
    __syncthreads();

    int total = warp_sum(linear_term) / 32 + deep_term(stacks[bucket], products[warp()]);
    if (is_wanted && lane() == 0)
        record.labels[warp()].centipawns = fminf(fmaxf(roundf(total * scale), -32767), 32767);
}

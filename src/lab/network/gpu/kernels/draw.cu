// Drawing a batch: each thread turns one label into a sample.

struct Sample {
    Board board;
    // The output that it should have.
    float target;
    // Zero if the label is unused.
    int motif_count;
    u16 motifs[MAX_MOTIFS_AT_ONCE];
};

static_assert(sizeof(Sample) == SAMPLE_BYTES);

// `places` has the place in `records` of each record of the batch.
extern "C" __global__ void draw(const Record *records, const u32 *places, u32 batch, Sample *samples) {
    u32 index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= batch * MAX_SIBLINGS) return;
    const Record &record = records[places[index / MAX_SIBLINGS]];
    Label label = record.labels[index % MAX_SIBLINGS];
    Sample &sample = samples[index];
    MotifList found = {sample.motifs, 0};
    Board board = record.parent();
    if (label.after) {
        board = after(board, label.after);
        find_motifs(board, found);
    }
    sample.board = board, sample.target = label.centipawns / CENTIPAWN_UNIT,
    sample.motif_count = found.length;
}

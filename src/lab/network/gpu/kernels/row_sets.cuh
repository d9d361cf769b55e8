// The rows of weights that the siblings of a record use. Siblings share most rows, so each is listed once,
// with a bit for each sibling that uses it. Then it is also read once, and its gradient is written once.

struct RowUse {
    u32 bits;

    __device__ int row() const { return bits >> 8 & 0xffff; }
    __device__ bool is_by(int sibling) const { return bits >> sibling & 1; }
};

// The sets share a hash table, which must never fill. One block keeps them in its shared memory.
template <int SETS, int CAPACITY, int SLOTS> struct RowSets {
    u32 table[SLOTS];
    u16 slots[SETS][CAPACITY];
    int lengths[SETS];

    __device__ void clear() {
        for (int slot = threadIdx.x; slot < SLOTS; slot += blockDim.x) table[slot] = 0;
        if (threadIdx.x < SETS) lengths[threadIdx.x] = 0;
        __syncthreads();
    }

    // A row that a sibling adds again is listed again only if it `repeats`.
    __device__ void add(int set, int row, int sibling, bool repeats = false) {
        u32 key = (set + 1) << 16 | row;
        for (u32 slot = key * 0x9e3779b1 >> 16;; slot++) {
            u32 *entry = &table[slot % SLOTS], found = atomicCAS(entry, 0, key << 8 | 1 << sibling);
            if (found == 0) {
                slots[set][atomicAdd(&lengths[set], 1)] = slot % SLOTS;
                return;
            } else if (found >> 8 == key) {
                bool is_again = RowUse{atomicOr(entry, 1 << sibling)}.is_by(sibling);
                if (!is_again || !repeats) return;
            }
        }
    }

    // Past the end it is a row that no sibling uses.
    __device__ RowUse at(int set, int index) const {
        return {index < lengths[set] ? table[slots[set][index]] : 0};
    }

    // Calls `add` with what `load` reads of each row. Several rows are loaded first, so that their waits
    // overlap.
    template <int AT_ONCE, class Load, class Add> __device__ void sum(int set, Load load, Add add) const {
        for (int start = 0; start < lengths[set]; start += AT_ONCE) {
            RowUse uses[AT_ONCE];
            decltype(load(0)) rows[AT_ONCE];
#pragma unroll
            for (int index = 0; index < AT_ONCE; index++) {
                uses[index] = at(set, start + index);
                rows[index] = load(uses[index].row());
            }
#pragma unroll
            for (int index = 0; index < AT_ONCE; index++) add(uses[index], rows[index]);
        }
    }
};

// Boards and attacks: as much of chess as the inputs of a network need.

typedef u64 Bitboard;

enum Color { WHITE, BLACK };
enum Kind { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

constexpr Bitboard FILE_A = 0x0101010101010101;

__device__ Bitboard bit(int square) { return Bitboard(1) << square; }
__device__ int has(Bitboard squares, int square) { return squares >> square & 1; }
__device__ int count(Bitboard squares) { return __popcll(squares); }
__device__ int first(Bitboard squares) { return __ffsll(squares) - 1; }

__device__ int take_first(Bitboard &squares) {
    int square = first(squares);
    squares &= squares - 1;
    return square;
}

// The square that has `skipped` of the others below it.
__device__ int nth(Bitboard squares, int skipped) {
    int square = 0;
#pragma unroll
    for (int span = 32; span > 0; span /= 2) {
        if (count(squares & (bit(square + span) - 1)) <= skipped) square += span;
    }
    return square;
}

__device__ Bitboard east(Bitboard squares) { return squares << 1 & ~FILE_A; }
__device__ Bitboard west(Bitboard squares) { return (squares & ~FILE_A) >> 1; }
__device__ Bitboard beside(Bitboard squares) { return east(squares) | west(squares); }
__device__ Bitboard forward(int color, Bitboard squares) { return color ? squares >> 8 : squares << 8; }

__device__ Bitboard ahead(int color, Bitboard squares) {
    squares = forward(color, squares);
    for (int step = 8; step < 64; step *= 2) squares |= color ? squares >> step : squares << step;
    return squares;
}

__device__ int file_distance(int one, int other) { return abs(one % 8 - other % 8); }
__device__ int rank_distance(int one, int other) { return abs(one / 8 - other / 8); }
__device__ int distance(int one, int other) {
    return max(file_distance(one, other), rank_distance(one, other));
}

__device__ Bitboard pawn_attacks(int color, Bitboard pawns) { return beside(forward(color, pawns)); }

__device__ Bitboard knight_attacks(int square) {
    Bitboard near = beside(bit(square)), far = beside(near) & ~bit(square);
    return near << 16 | near >> 16 | far << 8 | far >> 8;
}

__device__ Bitboard king_attacks(int square) {
    Bitboard row = bit(square) | beside(bit(square));
    return (row | row << 8 | row >> 8) ^ bit(square);
}

// A subtraction borrows up to the nearest blocker, and on the reversed board down to it.
__device__ Bitboard slide(int square, Bitboard line, Bitboard occupied) {
    Bitboard others = line ^ bit(square), blockers = occupied & others;
    return ((blockers - bit(square)) ^ __brevll(__brevll(blockers) - bit(63 - square))) & others;
}

__device__ Bitboard shifted(Bitboard line, int ranks) {
    return ranks < 0 ? line >> -8 * ranks : line << 8 * ranks;
}

__device__ Bitboard bishop_attacks(int square, Bitboard occupied) {
    return slide(square, shifted(0x8040201008040201, square / 8 - square % 8), occupied) |
           slide(square, shifted(0x0102040810204080, square / 8 + square % 8 - 7), occupied);
}

__device__ Bitboard rook_attacks(int square, Bitboard occupied) {
    return slide(square, FILE_A << square % 8, occupied) | slide(square, shifted(0xff, square / 8), occupied);
}

__device__ Bitboard officer_attacks(int kind, int square, Bitboard occupied) {
    return (kind == KNIGHT ? knight_attacks(square) : 0) |
           (kind == BISHOP || kind == QUEEN ? bishop_attacks(square, occupied) : 0) |
           (kind == ROOK || kind == QUEEN ? rook_attacks(square, occupied) : 0);
}

// A bitboard for each bit of a piece's code. One for each kind would need an index, and so could not stay in
// registers.
struct Board {
    Bitboard black;
    // The three bits of one more than the kind.
    Bitboard low, middle, high;
    int mover;

    __device__ Bitboard occupied() const { return low | middle | high; }
    __device__ Bitboard color(int color) const { return color ? black : occupied() ^ black; }
    __device__ Bitboard pieces(int side, int of_kind) const { return color(side) & kind(of_kind); }
    __device__ int king(int side) const { return first(pieces(side, KING)); }
    __device__ int output_bucket() const { return (count(occupied()) - 1) / 4; }

    __device__ Bitboard kind(int kind) const {
        int code = kind + 1;
        return (code & 1 ? low : ~low) & (code & 2 ? middle : ~middle) & (code & 4 ? high : ~high);
    }

    __device__ int kind_at(int square) const {
        return has(low, square) + 2 * has(middle, square) + 4 * has(high, square) - 1;
    }

    // As `Piece::index` numbers it.
    __device__ int piece_at(int square) const { return 2 * kind_at(square) + has(black, square); }

    __device__ void remove(int square) {
        black &= ~bit(square), low &= ~bit(square), middle &= ~bit(square), high &= ~bit(square);
    }

    __device__ void put(int color, int kind, int square) {
        Bitboard code = kind + 1;
        black |= Bitboard(color) << square;
        low |= (code & 1) << square, middle |= (code >> 1 & 1) << square, high |= code >> 2 << square;
    }
};

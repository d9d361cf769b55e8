// The rows that a piece selects in the feature transformer, as `engine::nnue::features` and `relations`
// number them.

struct Perspective {
    int first_row, piece_flips, square_flips;

    __device__ Perspective(const Board &board, int side) : piece_flips(side) {
        int king = board.king(side);
        square_flips = 56 * side + (king % 8 >= 4 ? 7 : 0);
        int seen = king ^ square_flips;
        first_row = FEATURES * KING_BUCKETS[seen / 8 * 4 + seen % 8];
    }

    __device__ int row(const Board &board, int square) const {
        return first_row + 64 * (board.piece_at(square) ^ piece_flips) + (square ^ square_flips);
    }

    __device__ int relation_row(const u16 *bases, const Board &board, int one, int other) const {
        auto wide = [&](int square) { return (square ^ square_flips) + ((square ^ square_flips) & 56); };
        int pieces = (board.piece_at(one) ^ piece_flips) << 12 | (board.piece_at(other) ^ piece_flips) << 8;
        return u16(bases[pieces + 0x77 - wide(one) + wide(other)] + (other ^ square_flips));
    }
};

// What a piece attacks, and the pawns that it is paired with. Two pieces may each find the other, but then
// they also find the same row.
__device__ Bitboard partners(const Board &board, int square) {
    int kind = board.kind_at(square);
    Bitboard file = FILE_A << square % 8, paired = (file | beside(file)) & board.kind(PAWN) & ~bit(square);
    Bitboard reached = kind == PAWN ? pawn_attacks(has(board.black, square), bit(square)) | paired
                                    : officer_attacks(kind, square, board.occupied());
    return reached & board.occupied() & ~board.kind(KING);
}

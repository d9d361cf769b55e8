// A record of training data, whose layout is in `docs/training.md`.

enum MoveKind { CASTLING = 2, EN_PASSANT = 5, PROMOTION = 8 };
enum SpareCode { EN_PASSANT_PAWN = 13, BLACK_KING_TO_MOVE = 15 };

struct Label {
    // Zero if the label is unused.
    u16 after;
    short centipawns;
};

struct Record {
    u32 ranks[8];
    u32 game;
    Label labels[MAX_SIBLINGS];

    __device__ Board parent() const {
        // One more than the kind of each of the 16 codes, from the lowest digit.
        constexpr u64 KINDS = 0x6416532416532410;
        Board board = {};
        for (int rank = 0; rank < 8; rank++) {
            u32 codes = ranks[7 - rank];
            for (int square = 8 * rank; codes; square++, codes >>= 4) {
                int code = codes & 15;
                bool is_black = code < EN_PASSANT_PAWN ? code > 6 : code == BLACK_KING_TO_MOVE || rank >= 4;
                board.put(is_black, int(KINDS >> 4 * code & 15) - 1, square);
                board.mover |= code == BLACK_KING_TO_MOVE;
            }
        }
        return board;
    }
};

__device__ Board after(Board board, int move) {
    int from = move & 63, to = move >> 6 & 63, flags = move >> 12, us = board.mover;
    int kind = flags & PROMOTION ? KNIGHT + flags % 4 : board.kind_at(from);
    board.remove(from);
    board.remove(flags == EN_PASSANT ? to ^ 8 : to);
    if (flags == CASTLING) {
        int corner = from & 56;
        board.put(us, ROOK, corner + (to > from ? 5 : 3));
        to = corner + (to > from ? 6 : 2);
    }
    board.put(us, kind, to);
    board.mover = !us;
    return board;
}

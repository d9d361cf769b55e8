// The motifs of a board. `engine::nnue::motifs` defines and explains them, and a test holds the two together.

constexpr Bitboard DARK_SQUARES = 0xaa55aa55aa55aa55;

struct MotifList {
    u16 *motifs;
    int length;

    template <int FIRST, int... RADICES, class... Digits>
    __device__ void add(Family<FIRST, RADICES...>, Digits... digits) {
        int place = 0;
        ((place = place * RADICES + min(int(digits), RADICES - 1)), ...);
        motifs[length++] = FIRST + place;
    }
};

struct Reach {
    Bitboard of[6], once, twice;

    __device__ Reach(const Board &board, int side) : of{}, once(0), twice(0) {
        add(PAWN, pawn_attacks(side, board.pieces(side, PAWN)));
        add(KING, king_attacks(board.king(side)));
#pragma unroll
        for (int kind = KNIGHT; kind <= QUEEN; kind++) {
            for (Bitboard left = board.pieces(side, kind); left;) {
                add(kind, officer_attacks(kind, take_first(left), board.occupied()));
            }
        }
    }

    __device__ void add(int kind, Bitboard attacked) {
        of[kind] |= attacked, twice |= once & attacked, once |= attacked;
    }
};

struct Camp {
    const Board &board;
    int us, turn;
    const Reach &ours, &theirs;
    MotifList &found;

    __device__ Bitboard enemy_officers() const {
        return board.color(!us) & ~board.kind(PAWN) & ~board.kind(KING);
    }

    __device__ void describe_activity() const {
        Bitboard unsafe = board.color(us) | theirs.of[PAWN] | (theirs.once & ~ours.twice);
        Bitboard near_king = theirs.of[KING] | forward(!us, theirs.of[KING]);
        Bitboard targets = board.color(!us) & ~theirs.of[PAWN];
#pragma unroll
        for (int kind = KNIGHT; kind <= QUEEN; kind++) {
            if (kind == ROOK) unsafe |= theirs.of[KNIGHT] | theirs.of[BISHOP];
            if (kind == QUEEN) unsafe |= theirs.of[ROOK];
            for (Bitboard left = board.pieces(us, kind); left;) {
                Bitboard attacked = officer_attacks(kind, take_first(left), board.occupied());
                found.add(ACTIVITY(), turn, kind - KNIGHT, count(attacked & ~unsafe),
                          count(attacked & near_king), count(attacked & targets));
            }
        }
    }

    __device__ void describe_tension() const {
        for (Bitboard left = board.color(us) & theirs.once; left;) {
            int square = take_first(left), attackers = 0;
#pragma unroll
            for (int kind = PAWN; kind <= QUEEN; kind++) attackers |= has(theirs.of[kind], square) << kind;
            int defence = 3 * has(ours.of[PAWN], square) + has(ours.once, square) + has(ours.twice, square);
            found.add(TENSION(), turn, board.kind_at(square), attackers, has(theirs.twice, square), defence);
        }
    }

    __device__ void describe_king() const {
        int king = board.king(us), faces_queen = board.pieces(!us, QUEEN) != 0;
        Bitboard ring = ours.of[KING],
                 weak = theirs.once & ~ours.twice & (~ours.once | ring | ours.of[QUEEN]);
        Bitboard safe = ~ours.once | (weak & theirs.twice);
        auto checks = [&](int kind) {
            Bitboard open =
                officer_attacks(kind, king, board.occupied()) & theirs.of[kind] & ~board.color(!us);
            return (open != 0) + ((open & safe) != 0);
        };
        found.add(CHECKS(), turn, faces_queen, checks(KNIGHT), checks(BISHOP), checks(ROOK), checks(QUEEN));
        found.add(SIEGE(), turn, faces_queen, count(ring & theirs.once), count(ring & weak),
                  count(ring & ~theirs.once & ~board.color(us)), count(ring & theirs.twice));
    }

    // `line` is BISHOP or ROOK.
    __device__ void describe_pins(int line) const {
        int king = board.king(us);
        Bitboard sliders = board.pieces(!us, line) | board.pieces(!us, QUEEN);
        for (Bitboard aimed = officer_attacks(line, king, 0) & sliders; aimed;) {
            int slider = take_first(aimed);
            Bitboard between =
                officer_attacks(line, king, bit(slider)) & officer_attacks(line, slider, bit(king));
            Bitboard blockers = between & board.occupied();
            if (count(blockers) == 1) {
                found.add(PIN(), turn, board.kind_at(slider) - BISHOP, (blockers & board.color(us)) != 0,
                          board.kind_at(first(blockers)));
            }
        }
    }

    __device__ void describe_space() const {
        Bitboard home = Bitboard(0xffffffff) << 32 * us, reached = ours.once & ~theirs.of[PAWN];
        Bitboard won = (ours.once & ~theirs.once) | (ours.twice & ~theirs.twice & ~theirs.of[PAWN]);
        found.add(SPACE(), turn, count(won & ~home), count(reached & home) / 2);
    }

    __device__ void describe_passed_pawns() const {
        Bitboard opposed = ahead(!us, board.pieces(!us, PAWN));
        for (Bitboard left = board.pieces(us, PAWN) & ~opposed & ~beside(opposed); left;) {
            int pawn = take_first(left), rank = (pawn / 8 ^ 7 * us) - 1, next = pawn + (us ? -8 : 8);
            found.add(PASSER_ESCORT(), turn, rank, distance(next, board.king(us)),
                      distance(next, board.king(!us)));
            found.add(PASSER_PATH(), turn, rank, has(board.occupied(), next), has(theirs.once, next),
                      has(ours.once, next), (ahead(us, bit(pawn)) & (theirs.once | board.color(!us))) != 0,
                      has(ours.once, pawn), enemy_officers() != 0);
        }
    }

    __device__ void describe_structure() const {
        Bitboard pawns = board.pieces(us, PAWN), enemy_pawns = board.pieces(!us, PAWN);
        Bitboard next = forward(us, pawns), files = pawns | ahead(us, pawns) | ahead(!us, pawns);
        found.add(WEAK_PAWNS(), turn, count(pawns & ~beside(files)), count(pawns & ahead(us, pawns)),
                  count(pawns & ~ahead(!us, enemy_pawns) & ~ours.of[PAWN]),
                  count(next & theirs.of[PAWN] & ~ours.of[PAWN]));
        Bitboard safe_pushes = next & ~board.occupied() & ~theirs.of[PAWN] & (ours.once | ~theirs.once);
        found.add(PAWN_CHAINS(), turn, count(next & enemy_pawns), count(pawns & ours.of[PAWN]),
                  count(pawn_attacks(us, safe_pushes) & enemy_officers()));
    }

    __device__ __forceinline__ void describe() const {
        describe_activity();
        describe_tension();
        describe_king();
        describe_pins(BISHOP);
        describe_pins(ROOK);
        describe_space();
        describe_passed_pawns();
        describe_structure();
    }
};

__device__ void describe_material(const Board &board, MotifList &found) {
    auto ours = [&](int kind) { return count(board.pieces(board.mover, kind)); };
    auto theirs = [&](int kind) { return count(board.pieces(!board.mover, kind)); };
    auto lead = [&](int kind) { return ours(kind) - theirs(kind); };
    bool has_opposite_bishops =
        ours(BISHOP) == 1 && theirs(BISHOP) == 1 && count(board.kind(BISHOP) & DARK_SQUARES) == 1;
    found.add(PAWN_COUNTS(), ours(PAWN), theirs(PAWN));
    found.add(OFFICER_COUNTS(), ours(KNIGHT), ours(BISHOP), ours(ROOK), ours(QUEEN), theirs(KNIGHT),
              theirs(BISHOP), theirs(ROOK), theirs(QUEEN), has_opposite_bishops);
    found.add(IMBALANCE(), max(4 + lead(PAWN), 0), max(3 + lead(KNIGHT) + lead(BISHOP), 0),
              max(2 + lead(ROOK), 0), max(1 + lead(QUEEN), 0));

    int king = board.king(WHITE), other_king = board.king(BLACK);
    Bitboard pawn_files = ahead(BLACK, board.kind(PAWN)) & 0xff;
    found.add(SPREAD(), file_distance(king, other_king), rank_distance(king, other_king),
              pawn_files ? 63 - __clzll(pawn_files) - first(pawn_files) : 0);
}

__device__ void find_motifs(const Board &board, MotifList &found) {
    found.add(ALWAYS());
    describe_material(board, found);
    Reach movers(board, board.mover), opponents(board, !board.mover);
    Camp{board, board.mover, 0, movers, opponents, found}.describe();
    Camp{board, !board.mover, 1, opponents, movers, found}.describe();
}

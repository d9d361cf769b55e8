// The pieces, each in a square of 100. Boards refer to them as `#wk`, `#bp` and so on.

import type { Color, PieceKind } from "tessera-chess";

export const PIECE_LETTERS: Record<PieceKind, string> = {
  pawn: "p",
  knight: "n",
  bishop: "b",
  rook: "r",
  queen: "q",
  king: "k",
};

const FOOT = "M30 72h40l6 9v6H24v-6z";
const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** Outlines from back to front, and the lines etched on them. */
const SHAPES: Record<string, { parts: string[]; etching?: string }> = {
  p: {
    parts: [
      "M43 48c0 12-4 19-10 25l-4 8v6h42v-6l-4-8c-6-6-10-13-10-25z",
      "M39.5 43h21a3.5 3.5 0 0 1 0 7h-21a3.5 3.5 0 0 1 0-7z",
      disc(50, 32, 12),
    ],
  },
  n: {
    parts: [
      "M33 72c2-11 13-14 16-26-5 3-10 4-14 7-3 3-5 6-9 5-6-1-10-6-8-11 4-7 9-13 14-20l2-14 9 8 5-9 4 10c19 4 24 26 18 50z",
      FOOT,
    ],
    etching: "M36 36l2-2M56 30c8 7 10 19 8 33M35 72h30",
  },
  b: {
    parts: [
      "M50 20c11 8 18 17 17 27-1 6-4 10-8 13l3 12H38l3-12c-4-3-7-7-8-13-1-10 6-19 17-27z",
      disc(50, 15, 5),
      FOOT,
    ],
    etching: "M56 34l-8 13M44 60h12M35 72h30",
  },
  r: {
    parts: ["M27 17h11v8h7v-8h10v8h7v-8h11v18l-8 7 2 30H33l2-30-8-7z", FOOT],
    etching: "M38 41h24M35 72h30",
  },
  q: {
    parts: [
      "M31 72 16 33l18 20-1-31 12 28 5-33 5 33 12-28-1 31 18-20-15 39z",
      disc(16, 31, 4.5) + disc(33, 20, 4.5) + disc(50, 15, 4.5) + disc(67, 20, 4.5) + disc(84, 31, 4.5),
      FOOT,
    ],
    etching: "M34 63c10-3 22-3 32 0M35 72h30",
  },
  k: {
    parts: [
      "M46 8h8v7h7v8h-7v20h-8V23h-7v-8h7z",
      "M50 42c-7-13-32-11-32 7 0 9 9 15 13 23h38c4-8 13-14 13-23 0-18-25-20-32-7z",
      FOOT,
    ],
    etching: "M50 46v17M35 72h30",
  },
};
const OUTLINE = "#16191c";
const PAINTS = { w: { fill: "#fff", etched: OUTLINE }, b: { fill: "#30353b", etched: "#dfe2e4" } };

/** cm-chessboard fetches no pieces of its own if it finds this id. */
export function Pieces() {
  return (
    <svg id="cm-chessboard-sprite" class="unseen" aria-hidden="true">
      <defs>
        {Object.entries(PAINTS).flatMap(([colour, { fill, etched }]) =>
          Object.entries(SHAPES).map(([letter, { parts, etching }]) => (
            <g
              key={colour + letter}
              id={colour + letter}
              fill={fill}
              stroke={OUTLINE}
              stroke-width="3"
              stroke-linejoin="round"
              stroke-linecap="round"
            >
              {parts.map((part) => (
                <path key={part} d={part} />
              ))}
              {etching && <path d={etching} fill="none" stroke={etched} stroke-width="2.5" />}
            </g>
          )),
        )}
      </defs>
    </svg>
  );
}

export function Piece({ colour, kind }: { colour: Color; kind: PieceKind }) {
  return (
    <svg viewBox="0 0 100 100" role="img" aria-label={kind}>
      <use href={`#${colour[0]}${PIECE_LETTERS[kind]}`} />
    </svg>
  );
}

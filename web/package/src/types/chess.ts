/** Positions, moves and games. Everything here is plain data, which can be stored or posted. */

export type Color = "white" | "black";
export type PieceKind = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";
/** Such as "e4". */
export type Square = string;
export type Result = "1-0" | "0-1" | "1/2-1/2";
/** Always for White. A mate in 0 is checkmate on the board. */
export type Score = { cp: number } | { mate: number };

/** A position with its history, which repetitions need. `{}` is the usual start. */
export interface Game {
  fen?: string;
  /** In UCI or standard notation. */
  moves?: readonly string[];
  /** `KQkq` then mean the outermost rooks, and castling in UCI notation is the king taking its rook. */
  chess960?: boolean;
}

export interface Move {
  /** "12." or "12...". */
  number: string;
  /** "--" for a null move. */
  san: string;
  uci: string;
  /** For an arrow. Castling ends where the king does, or on its rook's square if the king stays. */
  from: Square | null;
  to: Square | null;
}

/** A move of a line. */
export interface Step extends Move {
  /** The position after the move. */
  fen: string;
  /** The square of the king that it checks. */
  check: Square | null;
}

export interface LegalMove extends Step {
  /** Castling starts from the king's square, and ends on its rook's if the king stays or moves one square. */
  from: Square;
  to: Square;
  promotion: PieceKind | null;
  isCapture: boolean;
  castling: { kingTo: Square; rookFrom: Square; rookTo: Square } | null;
}

export interface Ending {
  /** Draws that need a claim count as claimed. */
  kind: "checkmate" | "stalemate" | "repetition" | "fiftyMoves" | "insufficientMaterial";
  result: Result;
}

export interface Position {
  fen: string;
  turn: Color;
  /** The square of a king in check. */
  check: Square | null;
  ending: Ending | null;
  legalMoves: LegalMove[];
}

/** A move of a game that has notes. */
export interface PgnMove {
  /** In UCI or standard notation. */
  move: string;
  /** Only for the first move of a variation. */
  commentBefore?: string;
  comment?: string;
  /** Numeric annotation glyphs, such as 2 for "?". */
  glyphs?: readonly number[];
  /** Lines that are played in place of this move. */
  variations?: readonly (readonly PgnMove[])[];
}

/** A game with its tags, comments and variations. */
export interface PgnGame {
  tags?: Readonly<Record<string, string>>;
  fen?: string;
  chess960?: boolean;
  /** The comment before the first move. */
  comment?: string;
  moves: readonly PgnMove[];
  result?: Result | "*";
}

export interface ParsedMove extends PgnMove, Step {
  variations: ParsedMove[][];
}

export interface ParsedGame extends PgnGame {
  tags: Record<string, string>;
  fen: string;
  chess960: boolean;
  moves: ParsedMove[];
  result: Result | "*";
}

/** One game or test position of a file. */
export interface Entry {
  /** The `id` that its review will have. */
  id: string;
  /** This entry alone, as PGN or a line of EPD. */
  text: string;
  tags: Record<string, string>;
  plies: number;
}

/** What could be read of a file, and the command line's messages about the rest. */
export interface Reading {
  entries: Entry[];
  problems: { message: string; isError: boolean }[];
}

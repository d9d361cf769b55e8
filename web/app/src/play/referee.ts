// Chess and Dice Chess as one kind of game: turns, each of one move or more. The engine's package knows the rules.

import type { Clock, Color, Engine, PieceKind, Result } from "tessera-chess";
import type { Offer } from "../board/Board";
import type { Path, Scene } from "../board/scene";
import { PLAYER_NAME } from "../library/adding";
import type { Stored } from "../store/records";
import { ENDINGS } from "../ui/words";

export type Match = Stored<"matches">;

export interface Standing {
  first: Color;
  turn: Color;
  scene: Scene;
  /** None, if the turn is complete. */
  moves: Offer[];
  dice: { kind: PieceKind; isSpent: boolean }[];
  end: Match["end"];
  /** The start, and each turn that is complete. */
  start: Scene;
  turns: { number: string; san: string; scene: Scene }[];
}

export interface Referee {
  standing(match: Match): Standing;
  parse(match: Match, text: string): string;
  canWin(match: Match, side: Color): boolean;
  reply(
    engine: Engine,
    match: Match,
    options: { level: number; clock?: Clock; signal: AbortSignal },
  ): Promise<{ moves: string[]; thinkingTime: number }>;
  hint(engine: Engine, match: Match, signal: AbortSignal): Promise<Path | undefined>;
  /** Why a move would be a blunder, if it would. */
  warning(
    engine: Engine,
    match: Match,
    move: string,
    signal: AbortSignal,
  ): Promise<{ text: string; reply?: Path } | undefined>;
  acceptsDraw(engine: Engine, match: Match): Promise<boolean>;
  pgn(match: Match): string;
}

export const VARIANT_NAMES = { chess: "Chess", chess960: "Chess960", dice: "Dice Chess" };

export const opponentOf = ({ level }: Match) => `tessera ${level}`;

export function endOf(ending: { kind: keyof typeof ENDINGS; result: Result } | null): Match["end"] {
  return ending && { result: ending.result, reason: ENDINGS[ending.kind] };
}

export function tagsOf(match: Match): Record<string, string> {
  const [own, other] = match.side === "white" ? ["White", "Black"] : ["Black", "White"];
  const started = new Date(match.started);
  return {
    Event: "Game against tessera",
    Date: started.toLocaleDateString("sv").replaceAll("-", "."),
    Time: started.toLocaleTimeString("sv"),
    [own]: PLAYER_NAME,
    [other]: opponentOf(match),
    [`${other}Elo`]: String(match.level),
    ...(match.clock && { TimeControl: `${match.clock.base / 1000}+${match.clock.increment / 1000}` }),
  };
}

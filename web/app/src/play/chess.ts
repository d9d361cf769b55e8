import type { Rules } from "tessera-chess";
import { opposite, sceneAfter } from "../board/scene";
import { clockText } from "../ui/words";
import { endOf, type Match, type Referee, tagsOf } from "./referee";

const HINT_NODES = 200_000;
const WARNING_NODES = 30_000;

export function chessReferee(rules: Rules): Referee {
  const startOf = ({ fen, variant }: Match) => ({ fen: fen ?? undefined, chess960: variant === "chess960" });
  const gameOf = (match: Match) => ({
    ...startOf(match),
    moves: [...match.turns.flatMap(({ moves }) => moves), ...match.begun],
  });
  return {
    standing(match) {
      const [start, now, steps] = [
        rules.position(startOf(match)),
        rules.position(gameOf(match)),
        rules.steps(gameOf(match)),
      ];
      const isMade = match.begun.length > 0;
      return {
        first: start.turn,
        turn: isMade ? opposite(now.turn) : now.turn,
        scene: { fen: now.fen, check: now.check, last: steps.slice(-1) },
        moves: isMade ? [] : now.legalMoves,
        dice: [],
        end: endOf(now.ending),
        start: { fen: start.fen, check: start.check },
        turns: steps.slice(0, match.turns.length).map((step) => ({ ...step, scene: sceneAfter(step) })),
      };
    },
    parse: (match, text) => rules.parseMove(gameOf(match), text).uci,
    canWin: (match, side) => rules.canMate(gameOf(match), side),
    async reply(engine, match, options) {
      const { move, thinkingTime } = await engine.play(gameOf(match), options);
      return { moves: [move.uci], thinkingTime };
    },
    hint: async (engine, match, signal) =>
      (await engine.search(gameOf(match), { nodes: HINT_NODES, signal })).lines[0]?.moves[0],
    async warning(engine, match, move, signal) {
      const { mark, played, reason, refutation } = await engine.judge(gameOf(match), move, {
        nodes: WARNING_NODES,
        signal,
      });
      return mark === "blunder"
        ? { text: `${played.san} ${reason ?? "looks like a blunder"}.`, reply: refutation[0] }
        : undefined;
    },
    acceptsDraw: (engine, match) => engine.acceptsDraw(gameOf(match)),
    pgn(match) {
      const stamp = (left: number) =>
        `[%clk ${left < 3_599_001 ? "0:" : ""}${clockText(left / 1000).padStart(5, "0")}]`;
      const moves = match.turns.map(({ moves: [move], left }) => ({
        move,
        comment: left === null ? undefined : stamp(left),
      }));
      return rules.writePgn({ ...startOf(match), tags: tagsOf(match), moves, result: match.end?.result });
    },
  };
}

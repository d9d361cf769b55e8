import type { PieceKind, Rules } from "tessera-chess";
import { endOf, type Match, type Referee, tagsOf } from "./referee";

const HINT_NODES = 20_000;

export function diceReferee(rules: Rules): Referee {
  /** Each turn as it was played, with the one under way last. */
  const replay = ({ fen, seed, turns, begun }: Match) => {
    let dfen = fen ?? undefined;
    return [...turns.map(({ moves }) => moves), begun].map((moves, index) => {
      const turn = { dfen, dice: rules.rollDice(seed, index), moves };
      const position = rules.dicePosition(turn);
      dfen = position.next ?? dfen;
      return { turn, position };
    });
  };
  const turnNow = (match: Match) => replay(match)[match.turns.length].turn;
  const pathsOf = (moves: readonly string[]) =>
    moves.map((move) => ({ from: move.slice(0, 2), to: move.slice(2, 4) }));
  return {
    standing(match) {
      const played = replay(match);
      const { position } = played[match.turns.length];
      const start = rules.dicePosition({ dfen: match.fen ?? undefined });
      const unspent = [...position.unspent];
      const isSpent = (kind: PieceKind) =>
        !unspent.includes(kind) || !unspent.splice(unspent.indexOf(kind), 1);
      return {
        first: start.turn,
        turn: position.turn,
        scene: {
          fen: position.board,
          last: pathsOf(match.begun.length > 0 ? match.begun : (match.turns.at(-1)?.moves ?? [])),
        },
        moves: position.legalMoves,
        dice: position.dice.map((kind) => ({ kind, isSpent: isSpent(kind) })),
        end: endOf(position.ending),
        start: { fen: start.board },
        turns: played.slice(0, -1).map(({ turn, position }, index) => ({
          number:
            Math.floor((index + Number(start.turn === "black")) / 2 + 1) +
            (position.turn === "white" ? "." : "..."),
          san: `${turn.dice} ${turn.moves.join(" ") || "pass"}`,
          scene: { fen: position.board, last: pathsOf(turn.moves) },
        })),
      };
    },
    parse: (match, text) => rules.parseDiceMove(turnNow(match), text).uci,
    canWin: () => true,
    async reply(engine, match, options) {
      const { moves, thinkingTime } = await engine.playDice(turnNow(match), options);
      return { moves: moves.map(({ uci }) => uci), thinkingTime };
    },
    hint: async (engine, match, signal) =>
      (await engine.searchDice(turnNow(match), { nodes: HINT_NODES, signal })).lines[0]?.moves[0],
    warning: async () => undefined,
    acceptsDraw: (engine, match) => engine.acceptsDiceDraw(turnNow(match)),
    pgn(match) {
      const turns = replay(match)
        .filter(({ position }) => position.next || position.ending)
        .map(({ turn }) => turn);
      return rules.writeDicePgn({
        dfen: match.fen ?? undefined,
        turns,
        tags: tagsOf(match),
        result: match.end?.result,
      });
    },
  };
}

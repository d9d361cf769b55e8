// Each call's answers. They do not depend on where the package runs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { native, tessera } from "./support.js";

const [rules, engine] = await Promise.all([tessera.Rules.load(), tessera.Engine.open({ seed: 7 })]);
after(() => engine.close());

const FOOLS_MATE = { moves: ["f3", "e7e5", "g4", "Qh4#"] };
const GAME =
  '[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1';
const refusal = (words) => ({ name: "TesseraError", kind: "input", message: words });

test("positions have their moves and endings", async () => {
  const { check, ending, legalMoves, turn } = rules.position(FOOLS_MATE);
  assert.deepEqual(
    [check, ending, legalMoves, turn],
    ["e1", { kind: "checkmate", result: "0-1" }, [], "white"],
  );
  const shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"];
  assert.equal(rules.position({ moves: [...shuffle, ...shuffle] }).ending.kind, "repetition");
  assert.deepEqual(await engine.position({ moves: shuffle }), rules.position({ moves: shuffle }));
  assert.deepEqual(
    rules.steps(FOOLS_MATE).map((step) => `${step.number}${step.san}/${step.uci}`),
    ["1.f3/f2f3", "1...e5/e7e5", "2.g4/g2g4", "2...Qh4#/d8h4"],
  );
  const promotion = rules.parseMove({ fen: "1n2k3/P7/8/8/8/8/8/4K3 w" }, "axb8=r");
  assert.deepEqual([promotion.uci, promotion.promotion, promotion.isCapture], ["a7b8r", "rook", true]);
  assert.deepEqual(
    ["white", "black"].map((side) => rules.canMate({ fen: "4k3/8/8/8/8/8/8/R3K3 w" }, side)),
    [true, false],
  );
  assert.throws(() => rules.parseMove({}, "Ke2"), refusal(/king|Ke2/));
});

test("castling can be dragged in both variants", () => {
  const castlings = (game) =>
    rules
      .position(game)
      .legalMoves.filter((move) => move.castling)
      .map(({ uci, to, castling }) => [uci, to, castling.rookTo].join(" "))
      .sort();
  const fen = "4k3/8/8/8/8/8/8/R3K2R w KQ";
  assert.deepEqual(castlings({ fen }), ["e1c1 c1 d1", "e1g1 g1 f1"]);
  assert.deepEqual(castlings({ fen, chess960: true }), ["e1a1 c1 d1", "e1h1 g1 f1"]);
  assert.deepEqual(castlings({ fen: "4k3/8/8/8/8/8/8/5K1R w K", chess960: true }), ["f1h1 h1 f1"]);
  assert.match(rules.chess960(0), /^bbqnnrkr\//);
  assert.throws(() => rules.chess960(960), refusal(/959/));
});

test("random games read back from their steps and their PGN", () => {
  let state = 1;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  for (let round = 0; round < 12; round++) {
    const game = { fen: rules.chess960(round === 0 ? 518 : below(960)), chess960: true, moves: [] };
    let position = rules.position(game);
    while (!position.ending && game.moves.length < 80) {
      const move =
        position.legalMoves.find((move) => move.castling) ??
        position.legalMoves[below(position.legalMoves.length)];
      game.moves.push(round % 2 ? move.san : move.uci);
      position = rules.position(game);
    }
    const parsed = rules.parsePgn(rules.writePgn({ ...game, moves: game.moves.map((move) => ({ move })) }));
    assert.deepEqual(
      [parsed.chess960, parsed.moves.map((move) => move.uci)],
      [true, rules.steps(game).map((step) => step.uci)],
    );
    assert.equal(rules.position({ fen: parsed.moves.at(-1).fen }).fen, position.fen);
  }
});

test("PGN keeps its notes, and a caller's text cannot break it", () => {
  const text =
    '[Event "Café"]\n\n{ first } 1. e4 $1 { good } ( { or } 1. d4 d5 ( 1... -- 2. c4 ) ) 1... e5 1/2-1/2';
  const parsed = rules.parsePgn(text);
  const [[d4, d5]] = parsed.moves[0].variations;
  assert.deepEqual(
    [parsed.comment, parsed.moves[0].glyphs, d4.commentBefore, d5.variations[0][0].san],
    ["first", [1], "or", "--"],
  );
  const again = rules.parsePgn(rules.writePgn(parsed));
  assert.deepEqual([again.moves, again.tags.Event, again.result], [parsed.moves, "Café", "1/2-1/2"]);

  const tricky = rules.parsePgn(
    rules.writePgn({ tags: { White: 'A"] 1. d4' }, moves: [{ move: "e4", comment: "} e5 {" }] }),
  );
  assert.deepEqual([tricky.tags.White, tricky.moves.length], ['A"] 1. d4', 1]);
  assert.match(rules.writePgn({ moves: FOOLS_MATE.moves.map((move) => ({ move })) }), /Qh4# 0-1/);
  assert.throws(() => rules.writePgn({ tags: { "a b": "" }, moves: [] }), refusal(/a b/));

  let nested = [{ move: "e4" }];
  for (let depth = 0; depth < 40; depth++) nested = [{ move: "d4", variations: [nested] }];
  assert.equal(rules.writePgn({ moves: nested }).split("(").length, 41);
});

test("a file is split in any encoding, and its good games go on", async () => {
  const text = `${GAME}\n\n1. e4 Ke7 *\n\n1. d4 *`.replace("Ann", "Åsa");
  const { entries, problems } = await engine.readGames(text);
  assert.deepEqual([entries[0].tags.White, entries[0].plies, entries.at(-1).plies], ["Åsa", 14, 1]);
  assert.deepEqual(
    problems.map(({ message, isError }) => [/game 2.*Ke7/.test(message), isError]),
    [[true, true]],
  );
  assert.deepEqual(await engine.readGames(Buffer.from(`\ufeff${text}`, "utf16le")), { entries, problems });
});

test("a review is the command line's, and reviews add up", async () => {
  const steps = [];
  const review = await engine.review(GAME, { nodes: 20_000, onProgress: (...step) => steps.push(step) });
  const page = native(["analyse", "-", "--nodes", "20000", "--format", "html"], GAME);
  const embedded = (kind) =>
    new RegExp(`class="${kind}"[^>]*>([^<]*)</script>\\s*<(script|template)`).exec(page)[1];
  assert.deepEqual(review.summary, JSON.parse(embedded("summary")));
  assert.deepEqual(review.detail, JSON.parse(gunzipSync(Buffer.from(embedded("detail"), "base64"))));
  assert.deepEqual(
    [steps[0], steps.at(-1)],
    [
      [0, 15],
      [15, 15],
    ],
  );
  assert.equal(review.summary.id, (await engine.readGames(GAME)).entries[0].id);
  const { all } = await engine.overview(["ann"], [review.summary]);
  assert.deepEqual([all.losses, all.blunders > 0], [1, true]);
});

test("a stream ends with the search's result, even where no move is legal", async () => {
  for (const game of [{}, FOOLS_MATE]) {
    await engine.clear();
    const stream = [];
    for await (const analysis of engine.analyse(game, { nodes: 5000, lines: 2 })) stream.push(analysis);
    await engine.clear();
    assert.deepEqual(stream.at(-1).lines, (await engine.search(game, { nodes: 5000, lines: 2 })).lines);
  }
});

test("a tried move is judged", async () => {
  const game = { moves: ["f3", "e5"] };
  const blunder = await engine.judge(game, "g4", { nodes: 10_000 });
  assert.deepEqual([blunder.isGood, blunder.mark, blunder.refutation[0].san], [false, "blunder", "Qh4#"]);
  assert.ok((await engine.judge(game, blunder.better[0].uci, { nodes: 10_000 })).isGood);
});

test("a seeded level repeats itself, minds its clock and takes only a fair draw", async () => {
  const [game, options] = [{ moves: ["e4", "c5", "Nf3", "d6", "h4"] }, { level: 900 }];
  assert.deepEqual(await engine.play(game, options), await engine.play(game, options));
  assert.ok((await engine.play(game, { ...options, clock: { remaining: 1000 } })).thinkingTime < 500);
  const offers = ["w", "b"].map((side) => engine.acceptsDraw({ fen: `4k3/8/8/8/8/8/8/Q3K3 ${side}` }));
  assert.deepEqual(await Promise.all(offers), [true, false]);
});

test("a turn of Dice Chess goes move by move", async () => {
  assert.deepEqual([rules.dicePosition().dice, rules.dicePosition().next], [[], null]);
  const turn = { dice: "PNB", moves: [rules.parseDiceMove({ dice: "PNB" }, "e4").uci] };
  const { unspent, board, next } = rules.dicePosition(turn);
  assert.deepEqual([unspent, board.split("/")[4], next], [["knight", "bishop"], "4P3", null]);
  const [rest] = (await engine.searchDice(turn, { nodes: 2000 })).lines;
  const whole = { ...turn, moves: [...turn.moves, ...rest.moves.map((move) => move.uci)] };
  assert.match(rules.dicePosition(whole).next, / b /);
  assert.match(rules.dicePosition({ dice: "QQK" }).next, / b /);
  assert.throws(() => rules.dicePosition({ dice: "NNN", moves: ["e2e4"] }), refusal(/e2e4|pawn/));
  assert.equal(await engine.acceptsDiceDraw({ dfen: "4k3/8/8/8/8/8/qqrr4/4K3 w - - 0 1 PPP" }), false);
});

test("levels play a whole game of Dice Chess", async () => {
  const turns = [];
  let position = { next: undefined, ending: null };
  while (!position.ending) {
    const rolled = { dfen: position.next, dice: rules.rollDice(3, turns.length) };
    const moves = (await engine.playDice(rolled, { level: 2000 })).moves.map((move) => move.uci);
    position = rules.dicePosition({ ...rolled, moves });
    turns.push({ dice: rolled.dice, moves });
  }
  assert.equal(position.ending.result, turns.length % 2 ? "1-0" : "0-1");
  assert.ok(rules.writeDicePgn({ turns }).includes(`[Result "${position.ending.result}"]`));
});

// What must hold wherever the package runs. Node and the browsers both load this file.

function equal(found, expected) {
  const [left, right] = [found, expected].map((value) => JSON.stringify(value));
  if (left !== right) throw new Error(`expected ${right}, but found ${left}`);
}

const failureOf = (promise) =>
  promise.then(
    () => equal("a result", "a rejection"),
    (reason) => reason,
  );
const sans = (line) => line.moves.map((move) => move.san);
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

/** A worker's lines, to be read in order. */
export function client(worker) {
  const lines = [];
  let wake = () => {};
  worker.onmessage = ({ data }) => wake(lines.push(data));
  return {
    send(...commands) {
      for (const command of commands) worker.postMessage(command);
    },
    /** The lines up to the first that matches. */
    async until(pattern) {
      const find = () => lines.findIndex((line) => pattern.test(line));
      while (find() < 0) await new Promise((resolve) => (wake = resolve));
      return lines.splice(0, find() + 1);
    },
  };
}

export const engineChecks = {
  async "a search is the native one, however often it pauses"(engine, { expected }) {
    const { lines, nodes } = await engine.search({ moves: ["d4"] }, { nodes: 150_000 });
    equal([nodes, lines[0].moves.map((move) => move.uci).join(" ")], [150_000, expected.line]);
  },

  async "an abort ends a stream without an error, and the engine goes on"(engine) {
    const stop = new AbortController();
    let last;
    for await (last of engine.analyse({}, { lines: 3, signal: stop.signal })) {
      if (last.lines[0].depth >= 10) stop.abort();
    }
    equal([last.lines[0].depth, new Set(last.lines.map((line) => sans(line)[0])).size], [10, 3]);
    for await (const _ of engine.analyse({})) break;
    const [mate] = (await engine.search({ moves: ["f3", "e5", "g4"] }, { depth: 4 })).lines;
    equal([mate.score, sans(mate), mate.chances < -0.9], [{ mate: -1 }, ["Qh4#"], true]);
  },

  async "an abort gives a search's best so far, and rejects a review"(engine) {
    equal((await engine.search({}, { signal: AbortSignal.timeout(100) })).lines.length, 1);
    equal((await engine.search({}, { signal: AbortSignal.abort() })).lines.length, 1);
    equal((await engine.searchDice({ dice: "PNB" }, { signal: AbortSignal.timeout(100) })).lines.length, 1);
    const endless = () => ({ depth: 200, signal: AbortSignal.timeout(100) });
    const calls = [engine.review("1. e4 *", endless()), engine.review("1. d4 *", endless())];
    equal(
      (await Promise.all(calls.map(failureOf))).map((reason) => reason.name),
      ["TimeoutError", "TimeoutError"],
    );
    equal((await failureOf(engine.judge({}, "e4", endless()))).name, "TimeoutError");
    equal((await engine.position()).legalMoves.length, 20);
  },

  async "bad input is refused, and the engine goes on"(engine, { tessera }) {
    const refused = [
      [engine.search({ fen: "no FEN" }, { depth: 1 }), /FEN|rank|board/],
      [engine.search({ moves: ["e4", "e4"] }, { depth: 1 }), /^moves\[1\]: /],
      [engine.search({}, {}), /never end/],
      [engine.search({}, { nodes: -1 }), /options\.nodes/],
      [engine.search({}, { nodes: 1n }), /BigInt/],
      [engine.search({}, { moveTime: Number.NaN }), /options\.moveTime/],
      [engine.search(null, { depth: 1 }), /game/],
      [engine.analyse({ moves: "e4" }).next(), /game\.moves/],
      [engine.play({}, { level: 5 }), /600/],
      [engine.play({}), /level/],
      [engine.play({ moves: ["f3", "e5", "g4", "Qh4"] }, { level: 1500 }), /no move/],
      [engine.review("1. e4 Ke7 *"), /Ke7/],
      [engine.review("1. e4 *\n\n1. d4 *"), /several/],
      [engine.judge({}, "\ud800"), /move/],
      [engine.playDice({}, { level: 1500 }), /dice|roll/],
      [engine.readGames(7), /text or bytes/],
      [tessera.Engine.open({ hash: 4096 }), /1024/],
    ].map(async ([call, words]) => {
      const { kind, message } = await failureOf(call);
      equal([kind, words.test(message) || message], ["input", true]);
    });
    await Promise.all(refused);
    equal((await engine.search({}, { depth: 3 })).lines[0].depth, 3);
  },

  async "engines run side by side, and closing one rejects only its calls"(engine, { tessera }) {
    const other = await tessera.Engine.open({ hash: 1 });
    const endless = failureOf(other.search({}, { depth: 200 }));
    equal((await engine.search({}, { depth: 8 })).lines[0].depth, 8);
    await other.close();
    equal([(await endless).kind, (await failureOf(other.clear())).kind], ["closed", "closed"]);
    equal((await engine.search({}, { depth: 2 })).lines[0].depth, 2);
  },

  async "a missing module is named"(_, { tessera }) {
    const { kind, message } = await failureOf(tessera.Engine.open({ wasm: "absent.wasm" }));
    equal([kind, /^cannot load .*absent\.wasm/.test(message)], ["failed", true]);
  },
};

export const uciChecks = {
  async "bench has the native count"({ send, until }, { expected }) {
    send("bench 9");
    equal(Number.parseInt((await until(/ nps$/)).at(-1), 10), expected.bench);
  },

  async "isready and stop reach a search"({ send, until }) {
    send("uci", "setoption name MultiPV value 2", "position startpos", "go infinite");
    await until(/^info depth 11 .*multipv 2/);
    send("isready");
    equal((await until(/^(readyok|bestmove)/)).at(-1), "readyok");
    send("stop");
    await until(/^bestmove [a-h]/);
  },

  async "the table survives stop"({ send, until }) {
    const seesMate = async () => {
      send("go depth 1");
      return (await until(/^bestmove/)).some((line) => line.includes("score mate"));
    };
    send("position fen 8/8/8/8/3K4/8/1R6/6k1 w");
    const before = await seesMate();
    send("go infinite");
    await until(/ score mate /);
    send("stop");
    await until(/^bestmove/);
    equal([before, await seesMate()], [false, true]);
  },

  async "ponderhit starts the clock"({ send, until }) {
    send("position startpos moves e2e4\ngo ponder movetime 50");
    await sleep(200);
    send("isready");
    equal((await until(/^(readyok|bestmove)/)).at(-1), "readyok");
    send("ponderhit");
    await until(/^bestmove [a-h]/);
  },

  async "a deep line fits the stack"({ send, until }) {
    send("position fen 8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "go infinite");
    await until(/ seldepth [4-9]\d /);
    send("stop");
    await until(/^bestmove a1/);
  },

  async "bad input gets an error line, and the engine goes on"({ send, until }) {
    for (const line of [
      "position fen 8/8",
      "setoption name Hash value 4096",
      "position startpos moves e2e5",
    ]) {
      send(line, "isready");
      equal(
        [line, (await until(/^readyok/)).some((answer) => /^info string error/.test(answer))],
        [line, true],
      );
    }
    send(null, {}, "\u0000\ud800", "position startpos", "go depth 5");
    await until(/^bestmove [a-h]/);
  },
};

export async function checkEngine(name, context) {
  const engine = await context.tessera.Engine.open();
  await engineChecks[name](engine, context).finally(() => engine.close());
}

export async function checkUci(name, worker, context) {
  await uciChecks[name](client(worker), context).finally(() => worker.terminate());
}

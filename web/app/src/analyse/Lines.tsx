// The engine's live lines.

import { useEffect, useState } from "preact/hooks";
import type { Analysis, Game, Step } from "tessera-chess";
import { MoveLine } from "../board/moves";
import { boardEngine } from "../engine/engine";
import { complain } from "../shell/notices";
import { scoreText } from "../ui/words";

const LINES = 3;
const SHOWN_PLIES = 10;
/** A board that is left open should not drain a battery. */
const MAX_SEARCH_MS = 120_000;

/** The latest analysis of `game`, and never that of another position. */
export function useAnalysis(game: Game | null): Analysis | undefined {
  const key = JSON.stringify(game);
  const [found, setFound] = useState<{ key: string; analysis: Analysis }>();
  useEffect(() => {
    if (!game) return;
    const stop = new AbortController();
    const { signal } = stop;
    boardEngine
      .run(async (engine) => {
        for await (const analysis of engine.analyse(game, {
          lines: LINES,
          moveTime: MAX_SEARCH_MS,
          signal,
        })) {
          if (!signal.aborted) setFound({ key, analysis });
        }
      })
      .catch((error) => signal.aborted || complain(error));
    return () => stop.abort();
  }, [key]);
  return found?.key === key ? found.analysis : undefined;
}

export function Lines({ analysis, onPlay }: { analysis?: Analysis; onPlay: (steps: Step[]) => void }) {
  const lines = analysis?.lines ?? [];
  return (
    <div class="lines">
      <div class="balance" aria-hidden="true">
        <div style={{ width: `${50 + 50 * (lines[0]?.chances ?? 0)}%` }} />
      </div>
      {lines.map(({ score, chances, moves }, index) => (
        <MoveLine
          key={index}
          label={`Line ${index + 1}`}
          moves={moves.slice(0, SHOWN_PLIES)}
          made={null}
          onChoose={(made) => onPlay(moves.slice(0, made))}
        >
          <strong class={`score ${chances < 0 ? "black" : "white"}`}>{scoreText(score)}</strong>
        </MoveLine>
      ))}
    </div>
  );
}

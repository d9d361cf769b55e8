// How the reviews are getting on.

import { Pause, Play } from "lucide-preact";
import type { Stored } from "../store/records";
import { choose, setting } from "../store/settings";
import { shelves, write } from "../store/store";
import { Tool } from "../ui/controls";
import { counted, dotted, spanText } from "../ui/words";
import { removeWithUndo } from "./games";
import { isWorking, progress, queued } from "./queue";

export function Progress() {
  const { length } = queued.value;
  if (length === 0) return <Failures />;
  const { share, secondsLeft } = progress.value;
  const isPaused = setting("isPaused");
  const state = isPaused ? "Paused" : isWorking.value ? "Reviewing" : "Another tab is reviewing";
  return (
    <>
      <section class="card row progress" aria-label="Reviews under way">
        <div class="grow">
          <strong>{state}</strong>{" "}
          <small class="quiet">
            {dotted(
              `${counted(length, "game")} to go`,
              secondsLeft !== null && `about ${spanText(secondsLeft)}`,
            )}
          </small>
          <progress value={share} aria-label="Progress of the reviews" />
        </div>
        {isPaused && (
          <button type="button" class="button plain" onClick={() => discard(queued.value)}>
            Discard
          </button>
        )}
        <Tool
          icon={isPaused ? Play : Pause}
          label={isPaused ? "Resume" : "Pause"}
          caption
          onClick={() => choose("isPaused", !isPaused)}
        />
      </section>
      <Failures />
    </>
  );
}

function discard(games: [string, Stored<"waiting">][]): void {
  const before = games.map(([key, value]) => ({ shelf: "waiting", key, value }) as const);
  removeWithUndo(`Discarded ${counted(games.length, "game")}.`, before);
  if (queued.peek().length === 0) choose("isPaused", false);
}

function Failures() {
  const failed = [...shelves.waiting.value].filter(([, { failure }]) => failure);
  if (failed.length === 0) return null;
  const retry = () =>
    write(failed.map(([key, game]) => ({ shelf: "waiting", key, value: { ...game, failure: null } })));
  const [[, first]] = failed;
  return (
    <section class="card row wrap" aria-label="Reviews that failed">
      <p class="grow error">
        {failed.length === 1 ? first.title : counted(failed.length, "game")} could not be reviewed:{" "}
        {first.failure}
      </p>
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
      <button type="button" class="button plain" onClick={() => discard(failed)}>
        Discard
      </button>
    </section>
  );
}

// The first screen: the review of the games on this device.

import "./library.css";
import { Plus, Target } from "lucide-preact";
import { useState } from "preact/hooks";
import { countsOf, exercises } from "../drill/exercises";
import { Review } from "../review/Review";
import { shelves } from "../store/store";
import { linkTo, view } from "../ui/address";
import { Dialog, Placeholder } from "../ui/controls";
import { useNow } from "../ui/hooks";
import { counted, dotted } from "../ui/words";
import { AddGames } from "./AddGames";
import { gameExtras } from "./extras";
import { detailOf, games, removeGames, viewpoints } from "./games";
import { Progress } from "./Progress";
import { Welcome } from "./Welcome";

export function Library() {
  const [isAdding, setAdding] = useState(false);
  const id = view.value.game ?? "";
  const awaited = !shelves.games.value.has(id) && shelves.waiting.value.get(id);
  if (awaited || (games.value.length === 0 && shelves.waiting.value.size > 0)) {
    return (
      <div class="page narrow stack">
        <Placeholder title={awaited ? awaited.title : "Reviewing your games"}>
          <p class="quiet">
            Each game opens as soon as it is done. You can play meanwhile, or come back later.
          </p>
        </Placeholder>
        <Progress />
      </div>
    );
  }
  if (games.value.length === 0) return <Welcome />;
  return (
    <>
      <Review
        games={games.value}
        viewpoints={viewpoints.value}
        detailOf={detailOf}
        givenOrder="Newest first"
        extras={gameExtras}
        actions={
          <button type="button" class="button primary" aria-label="Add games" onClick={() => setAdding(true)}>
            <Plus size={18} aria-hidden /> Add
          </button>
        }
      >
        <Progress />
        <Due />
        <Samples />
      </Review>
      {isAdding && (
        <Dialog title="Add games" onClose={() => setAdding(false)}>
          <AddGames onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </>
  );
}

function Due() {
  const { due, fresh } = countsOf(exercises.value, useNow(30_000));
  if (exercises.value.length === 0) return null;
  return (
    <a
      class="card entry due"
      href={linkTo({ tab: "drill", set: due + fresh > 0 ? "due" : null, player: view.value.player })}
    >
      <Target size={22} aria-hidden />
      <span class="grow">{dotted(`${counted(due, "exercise")} due`, fresh > 0 && `${fresh} new`)}</span>
      <strong>Drill</strong>
    </a>
  );
}

/** Once there are games of the user's own, the samples are in the way. */
function Samples() {
  const all = [...shelves.games.value, ...shelves.waiting.value];
  const samples = all.filter(([, { isSample }]) => isSample).map(([id]) => id);
  if (samples.length === 0 || samples.length === all.length) return null;
  return (
    <button type="button" class="button" onClick={() => removeGames(samples)}>
      Remove the sample games
    </button>
  );
}

// Every marked move, by topic, and the good moves that few would find.

import { arrowOf } from "../../board/scene";
import { adjust, view } from "../../ui/address";
import { numbered } from "../../ui/words";
import { filterMoments } from "../filters";
import { rarity, sideOf } from "../games";
import { byTopic, foldRepeats, type Moment } from "../moments";
import type { Row } from "../viewpoint";
import { MomentCard, MoveLink } from "./MomentCard";
import { Section, useFirst } from "./Section";

const FIRST_CARDS = 12;
const FIRST_ASIDES = 3;

export function Mistakes({ rows, moments }: { rows: readonly Row[]; moments: readonly Moment[] }) {
  const { topic, mark = "", phase, pace } = view.value;
  const ofAnyTopic = filterMoments(moments, { mark, phase, pace });
  const chosen = filterMoments(ofAnyTopic, { mark, topic });
  const subtle = foldRepeats(chosen.filter(({ fault }) => fault.engineOnly));
  return (
    <>
      <div class="stack">
        <div class="row topics">
          {[["", ofAnyTopic] as const, ...byTopic(ofAnyTopic)].map(([name, { length }]) => (
            <button
              key={name}
              type="button"
              class="button chip"
              aria-pressed={name === (topic ?? "")}
              onClick={() => adjust({ topic: name, shown: null })}
            >
              {name || "All"} ({length})
            </button>
          ))}
        </div>
        {chosen.length === 0 && <p class="placeholder">There are none in these games.</p>}
        <Cards folds={foldRepeats(chosen.filter(({ fault }) => !fault.engineOnly))} list="main" />
      </div>
      {subtle.length > 0 && (
        <Section title="Only an engine would see these" note="Even a stronger player would seldom do better.">
          <Cards folds={subtle} list="side" />
        </Section>
      )}
      {!(topic || mark || phase || pace) && <Praise rows={rows} />}
    </>
  );
}

export function Cards({ folds, list }: { folds: Moment[][]; list: "main" | "side" }) {
  const [shown, more] = useFirst(folds, list === "main" ? FIRST_CARDS : FIRST_ASIDES, list);
  return (
    <>
      <div class="columns">
        {shown.map((fold) => (
          <MomentCard key={`${fold[0].game.id} ${fold[0].fault.ply}`} fold={fold} />
        ))}
      </div>
      {more}
    </>
  );
}

function Praise({ rows }: { rows: readonly Row[] }) {
  const all = rows
    .flatMap(({ game, sides }) =>
      sides.flatMap((side) => sideOf(game, side).praise.map((praise) => ({ game, side, ...praise }))),
    )
    .sort((first, second) => first.share - second.share);
  const [shown, more] = useFirst(all, FIRST_ASIDES, "side");
  if (all.length === 0) return null;
  return (
    <Section title="Well found">
      <div class="columns">
        {shown.map(({ game, side, ply, fen, played, share }) => (
          <article key={`${game.id} ${ply}`} class="card moment">
            <MoveLink game={game} side={side} ply={ply} scene={{ fen, arrows: arrowOf(played, "good") }}>
              <strong class="praise">{numbered(played)}!</strong> {rarity(share)}
            </MoveLink>
          </article>
        ))}
      </div>
      {more}
    </Section>
  );
}

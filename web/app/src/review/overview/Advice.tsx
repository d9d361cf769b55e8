// What one player should work on. Each piece of advice leads to the games or moves that it speaks of.

import { ChevronRight } from "lucide-preact";
import { counted, percent } from "../../ui/words";
import { linkToPart } from "../filters";
import { isSerious, NO_TOPIC, PACE_NAMES } from "../games";
import { byTopic, foldRepeats, type Moment } from "../moments";
import { byPhase, MIN_OPENING_GAMES, type Tally, tally, weakest, weakestOpening } from "../tally";
import type { Row } from "../viewpoint";
import { GameList } from "./Games";
import { MomentCard } from "./MomentCard";
import { Section } from "./Section";
import { Trend } from "./Trend";

const FIRST_MOMENTS = 6;
const FIRST_GAMES = 5;
/** The clock is named as a cause only above this share of the mistakes. */
const NOTABLE_SHARE = 0.15;

export function Advice({ rows, moments }: { rows: readonly Row[]; moments: readonly Moment[] }) {
  const { accuracy, outcomes } = tally("", {}, rows);
  const serious = moments.filter(({ fault }) => isSerious(fault));
  const [topic, ofTopic] = byTopic(serious).find(([name]) => name !== NO_TOPIC) ?? [];
  const [phase, opening] = [weakest(byPhase(rows)), weakestOpening(rows)];
  const evidence = (weak: Tally) => `${percent(weak.accuracy)} accuracy in ${counted(weak.games, "game")}`;
  const share = (count: number) => `${count} of ${serious.length} mistakes and blunders`;
  const first = foldRepeats(serious.filter(({ fault }) => !fault.engineOnly)).slice(0, FIRST_MOMENTS);
  const [pace] = (["haste", "timeTrouble"] as const)
    .map((name) => ({ name, count: serious.filter(({ fault }) => fault.pace === name).length }))
    .sort((one, other) => other.count - one.count);
  return (
    <>
      <div class="tiles">
        <Tile title="Accuracy" finding={percent(accuracy)} href={linkToPart("games", { sort: "worst" })}>
          {`${outcomes[0]} won, ${outcomes[1]} drawn, ${outcomes[2]} lost`}
        </Tile>
        {topic && ofTopic && (
          <Tile title="Commonest fault" finding={topic} href={linkToPart("mistakes", { topic })}>
            {share(ofTopic.length)}
          </Tile>
        )}
        {phase && (
          <Tile title="Weakest phase" finding={phase.name} href={linkToPart("mistakes", phase.filters)}>
            {evidence(phase)}
          </Tile>
        )}
        {opening ? (
          <Tile title="Weakest opening" finding={opening.name} href={linkToPart("games", opening.filters)}>
            {`${evidence(opening)}, of openings with ${MIN_OPENING_GAMES} or more`}
          </Tile>
        ) : (
          <Tile title="Weakest opening" finding="Too few games" href={linkToPart("openings")}>
            {`It takes two openings with ${MIN_OPENING_GAMES} games each`}
          </Tile>
        )}
        {pace.count > NOTABLE_SHARE * serious.length && (
          <Tile
            title="The clock"
            finding={PACE_NAMES[pace.name]}
            href={linkToPart("mistakes", { pace: pace.name })}
          >
            {share(pace.count)}
          </Tile>
        )}
      </div>
      {first.length > 0 && (
        <Section
          title="Work on these first"
          note="A player 200 points stronger would avoid them."
          more={["All mistakes", linkToPart("mistakes")]}
        >
          <div class="columns">
            {first.map((fold) => (
              <MomentCard key={`${fold[0].game.id} ${fold[0].fault.ply}`} fold={fold} />
            ))}
          </div>
        </Section>
      )}
      <Trend rows={rows} />
      <Section title="Games" more={["All games", linkToPart("games")]}>
        <GameList rows={rows.slice(0, FIRST_GAMES)} />
      </Section>
    </>
  );
}

function Tile(props: { title: string; finding: string; href: string; children: string }) {
  return (
    <a class="card tile" href={props.href}>
      <small class="row spread quiet">
        {props.title}
        <ChevronRight size={16} aria-hidden />
      </small>
      <strong>{props.finding}</strong>
      <small class="quiet">{props.children}</small>
    </a>
  );
}

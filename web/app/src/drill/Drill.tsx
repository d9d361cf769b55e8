// Choosing what to drill, and going through a round of it.

import "./drill.css";
import { ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { WithRules } from "../engine/WithRules";
import { detailOf, viewpoint, viewpoints } from "../library/games";
import { familyOf } from "../review/filters";
import { grouped, titleOf } from "../review/games";
import { byTopic, type Moment } from "../review/moments";
import { PlayerSelect } from "../review/overview/Filters";
import { Section, useFirst } from "../review/overview/Section";
import { type Changes, linkTo, view } from "../ui/address";
import { Loading, Placeholder, Title } from "../ui/controls";
import { useLoaded, useNow } from "../ui/hooks";
import { counted, dotted, spanText } from "../ui/words";
import { ExerciseScreen } from "./ExerciseScreen";
import { countsOf, exercises, inOrder, nextDue, type Outcome, record } from "./exercises";

const ROUND = 10;
const FIRST_SETS = 6;

const linkToSet = (set: Changes) => linkTo({ tab: "drill", player: view.value.player, ...set });

export function Drill() {
  const { set, topic, opening, game } = view.value;
  const [rounds, setRounds] = useState(0);
  if (!(set || topic || opening || game)) return <Sets />;
  const chosen = exercises.value.filter(
    (one) =>
      (!topic || one.fault.topic === topic) &&
      (!opening || familyOf(one.game) === opening) &&
      (!game || one.game.id === game),
  );
  return (
    <Round
      key={linkToSet({ set, topic, opening, game, rounds })}
      chosen={chosen}
      isDueOnly={Boolean(set)}
      onAgain={() => setRounds(rounds + 1)}
    />
  );
}

function Sets() {
  const now = useNow(10_000);
  const all = exercises.value;
  const { due, fresh } = countsOf(all, now);
  return (
    <div class="page stack loose">
      <header class="overview-head">
        <Title text="Drill" />
        {viewpoints.value.length > 1 && (
          <PlayerSelect viewpoints={viewpoints.value} viewpoint={viewpoint.value} />
        )}
      </header>
      <div class="card row wrap spread today">
        <div>
          <strong>{all.length > 0 ? dotted(`${due} due`, `${fresh} new`) : "No exercises yet"}</strong>
          <p class="quiet">
            {all.length > 0 && due + fresh === 0
              ? `The next comes back in ${spanText((nextDue(all) - now) / 1000)}.`
              : "Your mistakes come back as positions to solve. Those that you miss return sooner."}
          </p>
        </div>
        {due + fresh > 0 && (
          <a class="button primary" href={linkToSet({ set: "due" })}>
            Start
          </a>
        )}
        {all.length === 0 && (
          <a class="button primary" href={linkTo({})}>
            Review some games
          </a>
        )}
      </div>
      {all.length > 0 && (
        <div class="columns">
          <SetList
            title="By theme"
            now={now}
            sets={byTopic(all).map(([topic, set]) => [topic, { topic }, set])}
          />
          <SetList
            title="By opening"
            now={now}
            sets={grouped(all, ({ game }) => familyOf(game)).map(([opening, set]) => [
              opening,
              { opening },
              set,
            ])}
          />
          <SetList
            title="By game"
            now={now}
            sets={grouped(all, ({ game }) => game.id).map(([game, set]) => [
              dotted(titleOf(set[0].game), set[0].game.date),
              { game },
              set,
            ])}
          />
        </div>
      )}
    </div>
  );
}

function SetList({ title, sets, now }: { title: string; sets: [string, Changes, Moment[]][]; now: number }) {
  const [shown, more] = useFirst(sets, FIRST_SETS, "side");
  return (
    <Section title={title}>
      <ul class="card list">
        {shown.map(([name, filter, set]) => {
          const { all, due } = countsOf(set, now);
          return (
            <li key={linkToSet(filter)}>
              <a class="entry" href={linkToSet(filter)}>
                <span class="grow">{name}</span>
                <small class="quiet">{dotted(due > 0 && `${due} due`, String(all))}</small>
                <ChevronRight size={16} aria-hidden />
              </a>
            </li>
          );
        })}
      </ul>
      {more}
    </Section>
  );
}

function Round({
  chosen,
  isDueOnly,
  onAgain,
}: {
  chosen: Moment[];
  isDueOnly: boolean;
  onAgain: () => void;
}) {
  const available = () => {
    const { ready, later } = inOrder(chosen, Date.now());
    return ready.length > 0 || isDueOnly ? ready : later;
  };
  const [round] = useState(() => available().slice(0, ROUND));
  const [place, setPlace] = useState(0);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const moment: Moment | undefined = round[place];
  const detail = useLoaded(moment, async () => moment && detailOf(moment.game));
  const back = linkToSet({});

  if (!moment || detail.error) {
    const solved = outcomes.filter((outcome) => outcome === "solved").length;
    return (
      <Placeholder
        title={
          detail.error ??
          (round.length > 0
            ? `${solved} of ${counted(round.length, "exercise")} solved`
            : "Nothing to drill here")
        }
      >
        {solved < outcomes.length && (
          <p class="quiet">Those that you missed, or needed help with, come back in a few minutes.</p>
        )}
        <div class="row">
          {inOrder(chosen, Date.now()).ready.length > 0 && (
            <button type="button" class="button primary" data-heir onClick={onAgain}>
              Another round
            </button>
          )}
          <a class="button" href={back}>
            All exercises
          </a>
        </div>
      </Placeholder>
    );
  }
  const { value } = detail;
  if (!value) return <Loading what="the exercise" />;
  const settle = (outcome: Outcome) => {
    record(moment, outcome);
    setOutcomes((earlier) => [...earlier, outcome]);
  };
  return (
    <WithRules>
      {(rules) => (
        <ExerciseScreen
          key={place}
          {...{ rules, moment, back }}
          detail={value}
          title={`Exercise ${place + 1} of ${round.length}`}
          onOutcome={settle}
          onNext={() => setPlace(place + 1)}
        />
      )}
    </WithRules>
  );
}

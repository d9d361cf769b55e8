// The tables of totals. Each row leads to the games or moves that it counts.

import type { ComponentChildren } from "preact";
import { GLYPHS } from "../../board/scene";
import { percent } from "../../ui/words";
import { linkToPart, paceOf } from "../filters";
import { isSerious, MARK_PLURALS, MARKS, PACE_NAMES, sideOf } from "../games";
import { byTopic, type Moment } from "../moments";
import { byColour, byMonth, byOpening, byPhase, type Tally, tally } from "../tally";
import type { Row } from "../viewpoint";

interface Line {
  name: string;
  href: string;
  cells: (string | number)[];
}

export function Totals({
  rows,
  moments,
  isPlayer,
}: {
  rows: readonly Row[];
  moments: readonly Moment[];
  isPlayer: boolean;
}) {
  const serious = moments.filter(({ fault }) => isSerious(fault));
  const marks = MARKS.map((mark) => (
    <abbr key={mark} title={MARK_PLURALS[mark]}>
      {GLYPHS[mark]}
    </abbr>
  ));
  const heads = ["Games", isPlayer ? "W/D/L" : "White, draw, Black", "Accuracy", ...marks];
  const linesOf = (tallies: Tally[], part = "games") =>
    tallies
      .filter(({ games }) => games > 0)
      .map(({ name, filters, games, outcomes, accuracy, marks }) => ({
        name,
        href: linkToPart(part, filters),
        cells: [games, outcomes.join("–"), percent(accuracy), ...marks],
      }));
  const topics = byTopic(serious).map(([topic, { length }]) => ({
    name: topic,
    href: linkToPart("mistakes", { topic }),
    cells: [length, percent((100 * length) / serious.length)],
  }));
  const all = tally("All", {}, rows);
  if (all.games === 0) return <p class="placeholder">Test positions have no totals.</p>;
  return (
    <>
      <Table
        title={isPlayer ? "By colour" : "Totals"}
        heads={heads}
        lines={linesOf(isPlayer ? [...byColour(rows), all] : [all])}
      />
      <Table title="By phase" heads={heads} lines={linesOf(byPhase(rows), "mistakes")} />
      <Table title="By theme" heads={["Mistakes and blunders", "Share"]} lines={topics} />
      <Table
        title="By the clock"
        heads={["Moves", "Mistakes and blunders", "Of the moves"]}
        lines={byPace(rows, serious)}
      />
      <Table title="By month" heads={heads} lines={linesOf(byMonth(rows))} />
      <Table title="By opening" heads={heads} lines={linesOf(byOpening(rows))} />
    </>
  );
}

function byPace(rows: readonly Row[], serious: readonly Moment[]): Line[] {
  const timed = rows.flatMap(({ game, sides }) => sides.map((side) => sideOf(game, side).timed));
  const sum = (key: keyof (typeof timed)[number]) => timed.reduce((total, side) => total + side[key], 0);
  const played = {
    haste: sum("haste"),
    timeTrouble: sum("timeTrouble"),
    calm: sum("moves") - sum("haste") - sum("timeTrouble"),
  };
  return (["haste", "timeTrouble", "calm"] as const)
    .filter((pace) => played[pace] > 0)
    .map((pace) => {
      const { length } = serious.filter(({ fault }) => paceOf(fault) === pace);
      return {
        name: PACE_NAMES[pace],
        href: linkToPart("mistakes", { pace }),
        cells: [played[pace], length, percent((100 * length) / played[pace])],
      };
    });
}

function Table({ title, heads, lines }: { title: string; heads: ComponentChildren[]; lines: Line[] }) {
  if (lines.length === 0) return null;
  return (
    <div class="card totals">
      <table aria-label={title}>
        <thead>
          <tr>
            {[title, ...heads].map((head, index) => (
              <th key={index} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ name, href, cells }) => (
            <tr key={name}>
              <th scope="row">
                <a href={href}>{name}</a>
              </th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

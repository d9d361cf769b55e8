// Accuracy over time: by month, or by game while there is only one month.

import { useLayoutEffect, useRef } from "preact/hooks";
import { opposite } from "../../board/scene";
import { counted, percent } from "../../ui/words";
import { linkToGame, linkToPart } from "../filters";
import { nameOf } from "../games";
import { sorted } from "../order";
import { byMonth, tally } from "../tally";
import type { Row } from "../viewpoint";
import { Section } from "./Section";

const MAX_GAMES = 20;

export function Trend({ rows }: { rows: readonly Row[] }) {
  const months = byMonth(rows);
  const isMonthly = months.length > 1;
  const bars = (
    isMonthly
      ? months.map((month) => ({ ...month, href: linkToPart("games", month.filters) }))
      : sorted(rows, "oldest")
          .slice(-MAX_GAMES)
          .map((row) => ({
            ...tally(nameOf(row.game, opposite(row.sides[0])), {}, [row]),
            href: linkToGame(row.game),
          }))
  ).filter(({ accuracy }) => accuracy !== null);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(box.current.scrollWidth, 0), [bars.length]);
  if (bars.length < 2) return null;
  return (
    <Section
      title="Trend"
      note={`Accuracy, and blunders a game, ${isMonthly ? "month by month" : "against each opponent"}.`}
    >
      <div ref={box} class="card trend">
        {bars.map(({ name, href, accuracy, games, marks }) => (
          <a key={href} href={href} title={`${name}: ${counted(games, "game")}`}>
            <strong>{percent(accuracy)}</strong>
            <span class="bar" style={{ height: `${accuracy}px` }} />
            <small class="clipped">{name}</small>
            <small class="blunder">{isMonthly ? (marks[2] / games).toFixed(1) : marks[2]} ??</small>
          </a>
        ))}
      </div>
    </Section>
  );
}

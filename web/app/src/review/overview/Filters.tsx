import { ListFilter, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { adjust, view } from "../../ui/address";
import { Select, Tool } from "../../ui/controls";
import { capitalised, counted, monthText } from "../../ui/words";
import { NO_FILTERS } from "../filters";
import { MARK_PLURALS, MARKS, PACE_NAMES } from "../games";
import { offered, type Row, type Viewpoint } from "../viewpoint";

const SIDES = [
  ["", "Either colour"],
  ["white", "As White"],
  ["black", "As Black"],
] as const;
const OWN_RESULTS = [
  ["", "Any result"],
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
] as const;
const RESULTS = [
  ["", "Any result"],
  ["win", "White won"],
  ["draw", "Drawn"],
  ["loss", "Black won"],
] as const;

const MARK_OPTIONS = [
  ["", "Mistakes and blunders"] as const,
  ...MARKS.map((mark) => [mark, capitalised(MARK_PLURALS[mark])] as const),
];

/** The filters that links set, and how each is shown. */
const CHIPS: Record<string, (value: string) => string> = {
  opening: String,
  moves: String,
  month: monthText,
  phase: capitalised,
  pace: (pace) => PACE_NAMES[pace as keyof typeof PACE_NAMES] ?? pace,
};

export function PlayerSelect({
  viewpoints,
  viewpoint,
}: {
  viewpoints: readonly Viewpoint[];
  viewpoint: Viewpoint;
}) {
  return (
    <Select
      label="Player"
      options={offered(viewpoints, viewpoint)}
      value={viewpoint.key}
      onChange={(player) => adjust({ ...NO_FILTERS, player })}
    />
  );
}

/** On a phone, the lists that are not in use stay folded away. */
export function Filters({
  isPlayer,
  rows,
  total,
}: {
  isPlayer: boolean;
  rows: readonly Row[];
  total: number;
}) {
  const { q = "", side = "", result = "", mark = "", part } = view.value;
  const [isUnfolded, setUnfolded] = useState(false);
  return (
    <search class={isUnfolded ? "filters" : "filters folded"}>
      <input
        type="search"
        aria-label="Search the games"
        placeholder="Name, opening, date"
        value={q}
        onInput={(event) => adjust({ q: event.currentTarget.value })}
      />
      <small class="quiet" role="status">
        {countOf(rows)}
        {rows.length < total && ` of ${total.toLocaleString("en")}`}
      </small>
      <Tool
        icon={ListFilter}
        label="More filters"
        isOn={isUnfolded}
        onClick={() => setUnfolded(!isUnfolded)}
      />
      {part === "mistakes" && (
        <Select label="Marks" options={MARK_OPTIONS} value={mark} onChange={(mark) => adjust({ mark })} />
      )}
      {isPlayer && (
        <Select label="Colour" options={SIDES} value={side} onChange={(side) => adjust({ side })} />
      )}
      <Select
        label="Result"
        options={isPlayer ? OWN_RESULTS : RESULTS}
        value={result}
        onChange={(result) => adjust({ result })}
      />
      {Object.entries(CHIPS).map(([name, textOf]) => {
        const value = view.value[name];
        return (
          value && (
            <button
              key={name}
              type="button"
              class="button chip"
              aria-pressed
              title="Remove this filter"
              onClick={() => adjust({ [name]: null })}
            >
              <span class="clipped">{textOf(value)}</span>
              <X size={16} aria-hidden />
            </button>
          )
        );
      })}
    </search>
  );
}

function countOf(rows: readonly Row[]): string {
  const tests = rows.filter(({ game }) => game.test).length;
  const games = counted(rows.length - tests, "game");
  if (tests === 0) return games;
  return tests === rows.length ? counted(tests, "position") : `${games} and ${counted(tests, "position")}`;
}

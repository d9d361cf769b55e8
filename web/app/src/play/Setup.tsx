// A new game, and the earlier ones.

import { Trash } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Color, Rules } from "tessera-chess";
import { turnOf } from "../board/scene";
import { removeWithUndo } from "../library/games";
import { Section, useFirst } from "../review/overview/Section";
import { choose, setting } from "../store/settings";
import { shelves, write } from "../store/store";
import { linkTo, view, visit } from "../ui/address";
import { Choice, Switch, Title, Tool } from "../ui/controls";
import { COLOUR_NAMES, capitalised, dotted, messageOf, resultText } from "../ui/words";
import { type Match, opponentOf, VARIANT_NAMES } from "./referee";

const SIDES = [
  ["white", "White"],
  ["black", "Black"],
  ["random", "Either"],
] as const;
const CLOCKS = [
  ["", "None"],
  ...["3+2", "5+0", "10+5", "15+10", "30+0"].map((clock) => [clock, clock] as const),
] as const;
const FIRST_MATCHES = 5;

const randomBelow = (limit: number) => Math.floor(Math.random() * limit);

export function Setup({ rules }: { rules: Rules }) {
  // A position that a link brings is played as chess, by the side to move.
  const brought = view.value.fen;
  const [fen, setFen] = useState(brought ?? "");
  const [variant, setVariant] = useState(brought ? (view.value.variant ?? "chess") : setting("variant"));
  const [side, setSide] = useState(brought ? turnOf(brought) : setting("side"));
  const [refusal, setRefusal] = useState("");

  const begin = (event: Event) => {
    event.preventDefault();
    const kind = variant === "dice" || variant === "chess960" ? variant : "chess";
    let start: string | null;
    try {
      start = startOf(rules, kind, fen.trim());
    } catch (error) {
      return setRefusal(capitalised(messageOf(error)));
    }
    const [minutes, increment] = setting("clock").split("+").map(Number);
    const now = Date.now();
    const value: Match = {
      variant: kind,
      fen: start,
      side: side === "random" ? (randomBelow(2) ? "white" : "black") : (side as Color),
      level: setting("level"),
      seed: randomBelow(2 ** 32),
      started: now,
      clock: minutes ? { base: 60_000 * minutes, increment: 1000 * increment } : null,
      turns: [],
      begun: [],
      spent: 0,
      end: null,
      updated: now,
    };
    if (!brought) {
      choose("variant", variant);
      choose("side", side);
    }
    const key = now.toString(36);
    write([{ shelf: "matches", key, value }]);
    visit(linkTo({ tab: "play", match: key }));
  };

  return (
    <div class="page narrow stack loose">
      <form class="stack" onSubmit={begin}>
        <Title text="Play" />
        <div class="card stack">
          <Choice
            label="Game"
            options={Object.entries(VARIANT_NAMES)}
            value={variant}
            onChange={setVariant}
          />
          {variant === "dice" && (
            <small class="quiet">
              Three dice say which kinds of piece move this turn. There is no check: take the king to win.
            </small>
          )}
          <label class="field">
            Level {setting("level")}
            {variant !== "dice" && ", like a player of that rating"}
            <input
              type="range"
              min={600}
              max={2800}
              step={100}
              value={setting("level")}
              onInput={(event) => choose("level", event.currentTarget.valueAsNumber)}
            />
          </label>
          <Choice label="Your side" options={SIDES} value={side} onChange={setSide} />
          <Choice
            label="Clock"
            options={CLOCKS}
            value={setting("clock")}
            onChange={(clock) => choose("clock", clock)}
          />
          <button type="submit" class="button primary">
            Start the game
          </button>
          {refusal && (
            <p class="error" role="alert">
              {refusal}
            </p>
          )}
          <div>
            <Helps hasWarning={variant !== "dice"} />
          </div>
          <label class="field">
            Start from a position
            <input
              placeholder={variant === "dice" ? "DFEN (optional)" : "FEN (optional)"}
              spellcheck={false}
              autocapitalize="none"
              value={fen}
              onInput={(event) => setFen(event.currentTarget.value)}
            />
          </label>
        </div>
      </form>
      <Earlier />
    </div>
  );
}

export function Helps({ hasWarning }: { hasWarning: boolean }) {
  return (
    <>
      {hasWarning && (
        <Switch
          label="Warn me before a blunder"
          isOn={setting("warnsOfBlunders")}
          onChange={(isOn) => choose("warnsOfBlunders", isOn)}
        />
      )}
      <Switch
        label="The opponent takes a person's time"
        isOn={setting("takesTime")}
        onChange={(isOn) => choose("takesTime", isOn)}
      />
    </>
  );
}

/** Throws if the game cannot start from `typed`. */
function startOf(rules: Rules, variant: Match["variant"], typed: string): string | null {
  if (!typed) return variant === "chess960" ? rules.chess960(randomBelow(960)) : null;
  if (variant === "dice") {
    const { dice, ending } = rules.dicePosition({ dfen: typed });
    if (dice.length > 0) throw new Error("Leave the dice out of the position: the game rolls its own.");
    if (!ending) return typed;
  } else {
    const { fen, ending } = rules.position({ fen: typed, chess960: variant === "chess960" });
    if (!ending) return fen;
  }
  throw new Error("The game is already over in this position.");
}

function Earlier() {
  const matches = [...shelves.matches.value].sort(([, first], [, second]) => second.started - first.started);
  const [shown, more] = useFirst(matches, FIRST_MATCHES, "side");
  if (matches.length === 0) return null;
  return (
    <Section title="Your games">
      <ul class="card list games">
        {shown.map(([key, match]) => (
          <li key={key} class="row">
            <a class="entry" href={linkTo({ tab: "play", match: key })}>
              <span class="result">{match.end ? resultText(match.end.result) : "…"}</span>
              <span class="grow">
                <strong>{`${COLOUR_NAMES[match.side]} against ${opponentOf(match)}`}</strong>
                <small class="quiet">
                  {dotted(
                    VARIANT_NAMES[match.variant],
                    new Date(match.started).toLocaleDateString(),
                    match.end?.reason ?? "Unfinished",
                  )}
                </small>
              </span>
            </a>
            <Tool
              icon={Trash}
              label="Remove this game"
              onClick={() => removeWithUndo("Removed the game.", [{ shelf: "matches", key, value: match }])}
            />
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

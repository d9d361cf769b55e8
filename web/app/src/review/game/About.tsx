// The facts of a game, and what else can be done with it.

import type { ComponentChildren } from "preact";
import { adjust, view } from "../../ui/address";
import { Dialog, Switch } from "../../ui/controls";
import { download } from "../../ui/download";
import { dotted } from "../../ui/words";
import { linkToGame } from "../filters";
import { titleOf } from "../games";
import type { Row } from "../viewpoint";
import type { Study } from "./study";

interface Props {
  study: Study;
  rows: readonly Row[];
  onClose: () => void;
  children: ComponentChildren;
}

export function About({ study: { game, detail }, rows, onClose, children }: Props) {
  const games = [...new Set(rows.map((row) => row.game))];
  const place = games.indexOf(game);
  const neighbours =
    place < 0
      ? []
      : ([
          ["Previous game", games[place - 1]],
          ["Next game", games[place + 1]],
        ] as const);
  const facts = {
    Event: dotted(game.event, game.site, game.date),
    Ratings:
      game.sides.some(({ rating }) => rating) && game.sides.map(({ rating }) => rating ?? "?").join(" – "),
    Opening: game.opening && `${game.opening.eco} ${game.opening.name}`,
    Variant: game.variant === "chess960" ? "Chess960" : "Standard chess",
    "Time control": game.timeControl,
    Search: game.limit,
    Keys: "← → Home End step · N P mistakes · B better · R reply · Esc back to the game · F flip",
  };
  return (
    <Dialog title={titleOf(game)} onClose={onClose}>
      <dl class="facts">
        {Object.entries(facts).map(
          ([name, fact]) =>
            fact && (
              <div key={name}>
                <dt class="quiet">{name}</dt>
                <dd>{fact}</dd>
              </div>
            ),
        )}
      </dl>
      <Switch
        label="Stop at inaccuracies, and at both sides' mistakes"
        isOn={view.value.stops === "all"}
        onChange={(isOn) => adjust({ stops: isOn ? "all" : null })}
      />
      <div class="row wrap">
        {neighbours.map(
          ([label, neighbour]) =>
            neighbour && (
              <a key={label} class="button" href={linkToGame(neighbour)}>
                {label}
              </a>
            ),
        )}
        <button type="button" class="button" onClick={() => download("game.pgn", detail.annotated)}>
          Save as PGN
        </button>
        {children}
      </div>
    </Dialog>
  );
}

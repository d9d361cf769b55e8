import type { ComponentChildren } from "preact";
import type { Color, Summary } from "tessera-chess";
import { Diagram } from "../../board/layers";
import { arrowOf, GLYPHS, opposite, type Scene } from "../../board/scene";
import { counted, dotted, numbered } from "../../ui/words";
import { linkToGame } from "../filters";
import { nameOf, PACE_NAMES } from "../games";
import type { Moment } from "../moments";

/** A marked move on the board from before it, and the repeats that are folded under it. */
export function MomentCard({ fold: [{ game, side, fault }, ...repeats] }: { fold: readonly Moment[] }) {
  const scene = { fen: fault.fen, arrows: [...arrowOf(fault.played, "bad"), ...arrowOf(fault.best, "good")] };
  return (
    <article class="card moment">
      <MoveLink
        game={game}
        side={side}
        ply={fault.ply}
        scene={scene}
        remark={fault.pace && PACE_NAMES[fault.pace]}
      >
        <strong class={fault.mark}>{numbered(fault.played) + GLYPHS[fault.mark]}</strong>
        {` ${fault.reason ?? `is ${fault.mark === "inaccuracy" ? "an" : "a"} ${fault.mark}`}.`}{" "}
        {!fault.reason?.includes(` ${fault.best.san}`) && (
          <>
            <span class="praise">{fault.best.san}</span> was best.
          </>
        )}
      </MoveLink>
      {repeats.length > 0 && (
        <details>
          <summary>{counted(repeats.length, "repeat")}</summary>
          {repeats.map((repeat) => (
            <a
              key={`${repeat.game.id} ${repeat.fault.ply}`}
              class="entry"
              href={linkToGame(repeat.game, repeat.fault.ply + 1)}
            >
              <strong class={repeat.fault.mark}>
                {numbered(repeat.fault.played) + GLYPHS[repeat.fault.mark]}
              </strong>
              <small class="grow clipped quiet">
                {repeat.game === game ? "the same game" : occasion(repeat.game, repeat.side)}
              </small>
            </a>
          ))}
        </details>
      )}
    </article>
  );
}

interface Props {
  game: Summary;
  side: Color;
  ply: number;
  scene: Scene;
  remark?: string | null;
  children: ComponentChildren;
}

export function MoveLink({ game, side, ply, scene, remark, children }: Props) {
  return (
    <a class="entry" href={linkToGame(game, ply + 1)}>
      <Diagram scene={scene} bottom={side} />
      <div class="grow">
        <p>{children}</p>
        <small class="quiet">{dotted(occasion(game, side), remark)}</small>
      </div>
    </a>
  );
}

function occasion(game: Summary, side: Color): string {
  return dotted(`Against ${nameOf(game, opposite(side))}`, game.date);
}

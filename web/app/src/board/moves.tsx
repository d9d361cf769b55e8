// Moves that can be pressed, in a list or in a line.

import "./moves.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Move } from "tessera-chess";
import { inLine } from "../ui/words";

export interface ListedMove extends Pick<Move, "number" | "san"> {
  /** A class that colours it. */
  tone?: string | null;
  aside?: string;
}

interface Props {
  label: string;
  moves: readonly ListedMove[];
  /** How many of the moves are made. */
  made: number | null;
  onChoose: (made: number) => void;
}

/** Keeps the current move in sight, but never shifts one from under the pointer that chose it. */
export function Scroller(props: {
  kind: string;
  label: string;
  current: unknown;
  children: ComponentChildren;
}) {
  const box = useRef<HTMLDivElement>(null);
  const wasPointed = useRef(false);
  useLayoutEffect(() => {
    if (box.current && !wasPointed.current) centreCurrent(box.current);
    wasPointed.current = false;
  }, [props.current]);
  useLayoutEffect(() => {
    const turning = new ResizeObserver(([{ target }]) => centreCurrent(target));
    if (box.current) turning.observe(box.current);
    return () => turning.disconnect();
  }, []);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset does not scroll as other boxes do
    <div
      role="group"
      ref={box}
      class={`scroller ${props.kind}`}
      aria-label={props.label}
      onClickCapture={({ target, detail }) => {
        wasPointed.current =
          detail > 0 && target instanceof Element && target.closest(".move")?.ariaCurrent === "false";
      }}
    >
      {props.children}
    </div>
  );
}

function centreCurrent(list: Element): void {
  const [outer, inner] = [list, list.querySelector("[aria-current=true]")].map((box) =>
    box?.getBoundingClientRect(),
  );
  if (!outer || !inner) list.scrollTo(0, 0);
  else
    list.scrollBy(
      (inner.left + inner.right - outer.left - outer.right) / 2,
      (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
    );
}

/** A game's moves: in two columns where there is room, or else in one row. Arrows go through them, so Tab stops once. */
export function MoveList({ label, moves, made, onChoose }: Props) {
  return (
    <Scroller kind="move-list" label={label} current={made}>
      {moves.map((move, index) => {
        const isBlack = move.number.endsWith("...");
        return [
          (!isBlack || index === 0) && (
            <span key="number" class="number quiet">
              {Number.parseInt(move.number, 10)}
            </span>
          ),
          <button
            key="move"
            type="button"
            class={`move ${isBlack ? "black" : "white"}`}
            tabIndex={index + 1 === (made || 1) ? 0 : -1}
            aria-current={index + 1 === made}
            onClick={() => onChoose(index + 1)}
          >
            <span class={move.tone ?? ""}>{move.san}</span>
            {move.aside && <small class="quiet">{move.aside}</small>}
          </button>,
        ];
      })}
    </Scroller>
  );
}

/** A line of play, after `children`, which name it. */
export function MoveLine({
  label,
  moves,
  made,
  onChoose,
  children,
}: Props & { children?: ComponentChildren }) {
  return (
    <Scroller kind="move-line" label={label} current={made}>
      {children}
      {moves.map((move, index) => (
        <button
          key={index}
          type="button"
          class="move"
          aria-current={index + 1 === made}
          onClick={() => onChoose(index + 1)}
        >
          {inLine(move, index === 0)}
        </button>
      ))}
    </Scroller>
  );
}

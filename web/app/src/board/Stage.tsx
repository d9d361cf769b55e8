// The layout of every screen with a board. It fits the window, so the board and its words are seen together.

import "./stage.css";
import { ArrowLeft, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Title, Tool } from "../ui/controls";
import { useKeys } from "../ui/hooks";

interface Props {
  title: string;
  subtitle?: string;
  back?: { label: string; href: string };
  actions?: ComponentChildren;
  board: ComponentChildren;
  /** The players, above and below the board. */
  far?: ComponentChildren;
  near?: ComponentChildren;
  controls: ComponentChildren;
  kind: string;
  children: ComponentChildren;
}

export function Stage({ title, subtitle, back, actions, board, far, near, controls, kind, children }: Props) {
  return (
    <div class={`stage ${kind}`}>
      <header class="row">
        {back && <Tool icon={ArrowLeft} {...back} />}
        <div class="grow">
          <Title text={title} />
          <p class="clipped quiet" title={subtitle}>
            {subtitle}
          </p>
        </div>
        {actions}
      </header>
      <div class="seat far">{far}</div>
      {board}
      <div class="seat near">{near}</div>
      <div class="panel">{children}</div>
      <div class="controls">{controls}</div>
    </div>
  );
}

/** Each is left out where it would do nothing. */
type Steps = Record<"first" | "back" | "forward" | "last", (() => void) | undefined>;

/** The four buttons, and their keys, that go through moves. */
export function Stepper({ first, back, forward, last }: Steps) {
  useKeys({ home: first, arrowleft: back, arrowright: forward, end: last });
  return (
    <>
      <Tool icon={ChevronFirst} label="Start" shortcut="Home" isOff={!first} onClick={first} />
      <Tool icon={ChevronLeft} label="Previous move" shortcut="←" isOff={!back} onClick={back} />
      <Tool icon={ChevronRight} label="Next move" shortcut="→" isOff={!forward} onClick={forward} />
      <Tool icon={ChevronLast} label="End" shortcut="End" isOff={!last} onClick={last} />
    </>
  );
}

/** The steps along a line of `length` moves, of which `made` are made. */
export function stepsAlong(made: number, length: number, goTo: (made: number) => void): Steps {
  const to = (target: number) =>
    target !== made && target >= 0 && target <= length ? () => goTo(target) : undefined;
  return { first: to(0), back: to(made - 1), forward: to(made + 1), last: to(length) };
}

// White's winning chances through a game. The more of it is light, the better White stands.

import type { Detail } from "tessera-chess";
import { goTo } from "./study";

/** A press this near to a dot means that move. */
const SNAP_PIXELS = 8;

/** Only the `stops` have a dot, so that dots do not hide the curve. */
export function Graph({ detail, made, stops }: { detail: Detail; made: number; stops: readonly number[] }) {
  const heights = [detail.start, ...detail.moves].map(({ chances }) => 50 - 42 * chances);
  const last = detail.moves.length;
  const outline = heights.map((height, index) => `${index},${height.toFixed(1)}`).join(" ");

  const point = ({ currentTarget, clientX, buttons, type }: PointerEvent & { currentTarget: Element }) => {
    if (buttons !== 1) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    const at = Math.max(0, Math.min(((clientX - left) / width) * last, last));
    const [nearest] = stops.toSorted((first, second) => Math.abs(first - at) - Math.abs(second - at));
    const snaps = type === "pointerdown" && (Math.abs(nearest - at) / last) * width < SNAP_PIXELS;
    goTo(snaps ? nearest : Math.round(at));
  };
  return (
    <div class="graph" onPointerDown={point} onPointerMove={point}>
      <svg
        viewBox={`0 0 ${last} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label="White's winning chances through the game"
      >
        <polygon points={`0,100 ${outline} ${last},100`} />
        <line class="axis" x2={last} y1="50" y2="50" />
        <line class="cursor" x1={made} x2={made} y2="100" />
        {stops.map((stop) => (
          <path key={stop} class={`dot ${detail.moves[stop - 1].mark}`} d={`M${stop} ${heights[stop]}v.01`} />
        ))}
      </svg>
    </div>
  );
}

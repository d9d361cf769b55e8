import type { Fault } from "tessera-chess";
import { GLYPHS } from "../board/scene";
import { counted } from "../ui/words";
import { countMarks, MARK_PLURALS, MARKS } from "./games";

/** How many there are of each mark, as in `3?! 1? 2??`. */
export function Marks({ faults }: { faults: readonly Fault[] }) {
  const counts = countMarks(faults);
  return (
    <small class="marks">
      {MARKS.map((mark, index) => {
        const words = counted(counts[index], mark, MARK_PLURALS[mark]);
        return (
          counts[index] > 0 && (
            <span key={mark} class={mark} role="img" aria-label={words} title={words}>
              {counts[index]}
              {GLYPHS[mark]}
            </span>
          )
        );
      })}
    </small>
  );
}

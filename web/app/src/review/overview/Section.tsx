import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { adjust, numberIn } from "../../ui/address";

interface Props {
  title: string;
  note?: string;
  more?: [label: string, href: string];
  children: ComponentChildren;
}

export function Section({ title, note, more, children }: Props) {
  return (
    <section class="stack">
      <header class="row spread">
        <div>
          <h2>{title}</h2>
          {note && <small class="quiet">{note}</small>}
        </div>
        {more && (
          <a class="button plain more" href={more[1]}>
            {more[0]}
          </a>
        )}
      </header>
      {children}
    </section>
  );
}

/** The first `step` of `items`, and a button for more. The address remembers how many of a part's `main` list. */
export function useFirst<T>(
  items: readonly T[],
  step: number,
  list: "main" | "side",
): [T[], ComponentChildren] {
  const [asked, setAsked] = useState(0);
  const count = Math.max(step, list === "main" ? numberIn("shown", items.length) : asked);
  const showMore = () => (list === "main" ? adjust({ shown: 2 * count }) : setAsked(2 * count));
  const button = count < items.length && (
    <button type="button" class="button" onClick={showMore}>
      Show more ({(items.length - count).toLocaleString("en")} left)
    </button>
  );
  return [items.slice(0, count), button];
}

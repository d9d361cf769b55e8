import type { ComponentChildren } from "preact";
import type { Rules } from "tessera-chess";
import { Loading, Placeholder } from "../ui/controls";
import { loadedRules } from "./engine";

export function WithRules({ children }: { children: (rules: Rules) => ComponentChildren }) {
  const { value, error } = loadedRules();
  if (value) return children(value);
  if (!error) return <Loading what="the engine" />;
  return (
    <Placeholder title="The engine did not load">
      <p class="quiet">{error}</p>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Try again
      </button>
    </Placeholder>
  );
}

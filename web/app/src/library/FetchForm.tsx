// Fetching a player's latest games. This is the app's only use of the network.

import { useEffect, useRef, useState } from "preact/hooks";
import { notify } from "../shell/notices";
import { chessCom } from "../sites/chessCom";
import { lichess } from "../sites/lichess";
import { choose, setting } from "../store/settings";
import { Select } from "../ui/controls";
import { counted, messageOf, spanText } from "../ui/words";
import { addGames, tell } from "./adding";

const SITES = { lichess, chessCom };
const COUNTS = ["10", "30", "100", "300", "1000"].map((count) => [count, `Last ${count}`] as const);

export function FetchForm({ source, onDone }: { source: keyof typeof SITES; onDone?: () => void }) {
  const site = SITES[source];
  const [typed, setTyped] = useState(setting(source));
  const [count, setCount] = useState("10");
  const [status, setStatus] = useState<{ text: string; isError?: boolean }>();
  const stop = useRef<AbortController>(null);
  useEffect(() => () => stop.current?.abort(), []);

  const fetchGames = async () => {
    // People paste a profile's address, or a name with its @.
    const user = typed
      .trim()
      .replace(/\/+$/, "")
      .replace(/^.*[/@]/, "");
    if (!/^[\w-]+$/.test(user))
      return setStatus({ text: "A user name has only letters, digits, - and _.", isError: true });
    stop.current = new AbortController();
    const { signal } = stop.current;
    const games: string[] = [];
    const report = (wait = 0) =>
      setStatus({
        text:
          wait > 0
            ? `${site.name} asks for a pause of ${spanText(wait)}. Waiting…`
            : `Fetching: ${counted(games.length, "game")} so far…`,
      });
    let failure = "";
    try {
      report();
      for await (const pgn of site.games({ user, count: Number(count), signal, onWait: report })) {
        games.push(pgn);
        report();
      }
      if (games.length === 0) failure = `${user} has no finished games on ${site.name}.`;
    } catch (error) {
      if (!signal.aborted) failure = messageOf(error);
    }
    try {
      // What came before a failure is kept.
      if (games.length > 0) {
        choose(source, user);
        tell(site.name, await addGames(games.join("\n\n"), { user }));
        if (failure) notify({ subject: "fetch", text: failure, isError: true });
        onDone?.();
      }
    } catch (error) {
      failure = messageOf(error);
    }
    stop.current = null;
    setStatus(failure ? { text: failure, isError: true } : undefined);
  };

  const submit = (event: Event) => {
    event.preventDefault();
    if (stop.current) stop.current.abort();
    else fetchGames();
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="row">
        <input
          class="grow"
          aria-label={`${site.name} user name`}
          placeholder="Your user name"
          required
          autocapitalize="none"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Select label="How many games" options={COUNTS} value={count} onChange={setCount} />
      </div>
      <button type="submit" class="button primary">
        {stop.current ? "Stop" : "Fetch and review"}
      </button>
      {status && (
        <p class={status.isError ? "error" : "quiet"} role={status.isError ? "alert" : "status"}>
          {status.text}
        </p>
      )}
    </form>
  );
}

// Sets a game up, or sits down to the one that the address names. One tab plays it at a time.

import "./play.css";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Rules } from "tessera-chess";
import { WithRules } from "../engine/WithRules";
import { holdLock } from "../store/locks";
import { refresh, shelves } from "../store/store";
import { adjust, view } from "../ui/address";
import { Loading, Placeholder } from "../ui/controls";
import { chessReferee } from "./chess";
import { diceReferee } from "./dice";
import { Setup } from "./Setup";
import { TableScreen } from "./TableScreen";
import { Table } from "./table";

export function Play() {
  const { match: named, setup, fen } = view.value;
  const matches = shelves.matches.value;
  const [latest] = [...matches].sort(([, first], [, second]) => second.updated - first.updated);
  const resumed = !named && !setup && !fen && latest && !latest[1].end ? latest[0] : undefined;
  useLayoutEffect(() => {
    if (resumed) adjust({ match: resumed });
  }, [resumed]);
  const id = named ?? resumed;
  return (
    <WithRules>
      {(rules) => (id && matches.has(id) ? <Seat key={id} rules={rules} id={id} /> : <Setup rules={rules} />)}
    </WithRules>
  );
}

function Seat({ rules, id }: { rules: Rules; id: string }) {
  const [table, setTable] = useState<Table | "elsewhere" | Error>();
  const [sittings, setSittings] = useState(0);
  useLayoutEffect(() => {
    const stop = new AbortController();
    let seated: Table | undefined;
    const onStolen = () => {
      seated?.leave(false);
      seated = undefined;
      setTable("elsewhere");
    };
    holdLock(`match ${id}`, stop.signal, onStolen)
      .then(() => refresh([{ shelf: "matches", key: id }]))
      .then(() => {
        const match = shelves.matches.peek().get(id);
        if (!match || stop.signal.aborted) return;
        seated = new Table(id, match, match.variant === "dice" ? diceReferee(rules) : chessReferee(rules));
        setTable(seated);
      })
      .catch(setTable);
    return () => {
      seated?.leave(true);
      stop.abort();
    };
  }, [sittings]);

  if (!table) return <Loading what="the game" />;
  if (table instanceof Error) throw table;
  if (table !== "elsewhere") return <TableScreen table={table} />;
  return (
    <Placeholder title="This game is open in another tab">
      <button type="button" class="button primary" onClick={() => setSittings(sittings + 1)}>
        Continue here
      </button>
    </Placeholder>
  );
}

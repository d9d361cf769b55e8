// The frame of the app: its tabs, its notices, and the screen that the address names.

import "./shell.css";
import { ChartLine, Settings as Gear, Microscope, Swords, Target, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Analyse } from "../analyse/Analyse";
import { Drill } from "../drill/Drill";
import { countsOf, exercises } from "../drill/exercises";
import { Library } from "../library/Library";
import { Play } from "../play/Play";
import { isLoaded } from "../store/store";
import { linkTo, view } from "../ui/address";
import { Loading, Placeholder, Tool } from "../ui/controls";
import { useNow } from "../ui/hooks";
import { counted, messageOf } from "../ui/words";
import { dismiss, notices } from "./notices";
import { Settings } from "./Settings";

const TABS = [
  { tab: "", label: "Review", icon: ChartLine, Screen: Library },
  { tab: "drill", label: "Drill", icon: Target, Screen: Drill },
  { tab: "analyse", label: "Analyse", icon: Microscope, Screen: Analyse },
  { tab: "play", label: "Play", icon: Swords, Screen: Play },
  { tab: "settings", label: "Settings", icon: Gear, Screen: Settings },
];
const SHOWN_DETAILS = 3;

export function App() {
  const { tab, player } = view.value;
  const current = TABS.find((candidate) => candidate.tab === tab) ?? TABS[0];
  return (
    <div class="app">
      <nav class="tabs" aria-label="Main">
        <span class="brand">
          <img src="icon.svg" alt="" width="28" height="28" /> tessera
        </span>
        {TABS.map(({ tab, label, icon: Icon }) => (
          <a key={tab} href={linkTo({ tab, player })} aria-current={tab === current.tab && "page"}>
            <Icon size={21} aria-hidden />
            {label}
            {tab === "drill" && <DueCount />}
          </a>
        ))}
      </nav>
      <main>
        <Guard key={current.tab}>{isLoaded.value ? <current.Screen /> : <Loading what="your games" />}</Guard>
      </main>
      <Notices />
    </div>
  );
}

function DueCount() {
  const { due } = countsOf(exercises.value, useNow(30_000));
  return (
    due > 0 && (
      <span class="count" role="img" aria-label={`, ${due} due`}>
        {due}
      </span>
    )
  );
}

/** A screen that breaks leaves the others, and the export, within reach. */
function Guard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  if (!error) return children;
  return (
    <Placeholder title="This screen could not be shown">
      <p class="quiet">{messageOf(error)}</p>
      <p>Your games are untouched.</p>
    </Placeholder>
  );
}

function Notices() {
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map(({ subject, text, details = [], action, isError }) => (
        <div key={subject} class="card notice">
          <div class="grow">
            <p class={isError ? "error" : ""}>{text}</p>
            <p class="details">{details.slice(0, SHOWN_DETAILS).join("\n")}</p>
            {details.length > SHOWN_DETAILS && (
              <details>
                <summary>{counted(details.length - SHOWN_DETAILS, "more message")}</summary>
                <p class="details">{details.slice(SHOWN_DETAILS).join("\n")}</p>
              </details>
            )}
          </div>
          {action && (
            <button type="button" class="button plain" onClick={action.run}>
              {action.label}
            </button>
          )}
          <Tool icon={X} label="Dismiss" onClick={() => dismiss(subject)} />
        </div>
      ))}
    </aside>
  );
}

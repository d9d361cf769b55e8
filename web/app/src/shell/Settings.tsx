import { Download, X } from "lucide-preact";
import { FileButton } from "../library/AddGames";
import { exportGames, games, viewpoints } from "../library/games";
import { Section } from "../review/overview/Section";
import { offered } from "../review/viewpoint";
import { exportAll } from "../store/backup";
import { choose, setting } from "../store/settings";
import { shelves, trouble, write } from "../store/store";
import { Choice, Select, Title } from "../ui/controls";
import { counted } from "../ui/words";
import { complain } from "./notices";
import { TROUBLES } from "./safety";

const EFFORTS = [
  [10_000, "Glance"],
  [50_000, "Quick"],
  [200_000, "Usual"],
  [1_000_000, "Deep"],
] as const;

export function Settings() {
  const saving = (label: string, save: () => Promise<void>) => (
    <button type="button" class="button" onClick={() => save().catch(complain)}>
      <Download size={18} aria-hidden /> {label}
    </button>
  );
  return (
    <div class="page narrow stack loose">
      <Title text="Settings" />
      <div class="card stack">
        <Choice
          label="Depth of new reviews"
          options={EFFORTS}
          value={setting("nodes")}
          onChange={(nodes) => choose("nodes", nodes)}
        />
        <small class="quiet">
          {setting("nodes").toLocaleString("en")} nodes a position. The time that a review takes grows in
          step.
        </small>
      </div>
      <Names />
      <Section
        title="Your data"
        note={`${counted(games.value.length, "reviewed game")}, kept in this browser and nowhere else. Clearing the site's data removes them.`}
      >
        {trouble.value && <p class="card error">{TROUBLES[trouble.value]}</p>}
        <div class="row wrap">
          {saving("Export everything", exportAll)}
          <FileButton label="Import" />
          {games.value.length + shelves.waiting.value.size > 0 && [
            saving("Games as PGN", () => exportGames("pgn")),
            saving("PGN with the review's notes", () => exportGames("annotated")),
          ]}
        </div>
      </Section>
      <Section
        title="About"
        note="tessera is free software under the MIT licence. It uses the network only to fetch games when you ask."
      >
        <div class="row wrap">
          <a class="button" href="licences.txt">
            Licences of the app's parts
          </a>
          <a class="button" href="licences/INDEX.txt">
            And of the engine's
          </a>
        </div>
      </Section>
    </div>
  );
}

function Names() {
  const own = [...shelves.names.value.keys()];
  const nameOf = (person: string) =>
    games.value.flatMap(({ sides }) => sides).find((side) => side.person === person)?.name ?? person;
  const others = viewpoints.value.filter(({ key, persons }) => key === persons[0] && !own.includes(key));
  if (own.length + others.length === 0) return null;
  return (
    <Section title="Your names" note="Games under any of these count together, as yours.">
      <div class="row wrap">
        {own.map((key) => (
          <button
            key={key}
            type="button"
            class="button chip"
            aria-label={`Remove ${nameOf(key)}`}
            onClick={() => write([{ shelf: "names", key }])}
          >
            {nameOf(key)} <X size={16} aria-hidden />
          </button>
        ))}
        {others.length > 0 && (
          <Select
            label="Add a name"
            options={[["", "Add a name…"], ...offered(others, others[0])]}
            value=""
            onChange={(key) => write([{ shelf: "names", key, value: true }])}
          />
        )}
      </div>
    </Section>
  );
}

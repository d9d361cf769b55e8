// The ways to bring games in.

import { FolderOpen } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { EVERYONE } from "../review/viewpoint";
import { shelves } from "../store/store";
import { linkTo, visit } from "../ui/address";
import { Choice } from "../ui/controls";
import { addFile, type Intake } from "./adding";
import { FetchForm } from "./FetchForm";
import { games, viewpoints } from "./games";

const SOURCES = [
  ["lichess", "Lichess"],
  ["chessCom", "Chess.com"],
  ["file", "File"],
  ["paste", "Paste"],
] as const;

/** Opens a single game. Several go to the overview, which must not hide them as another player's. */
function showIntake(intakes: (Intake | undefined)[]): void {
  const ids = intakes.flatMap((intake) => intake?.ids ?? []);
  if (ids.length === 1) visit(linkTo({ game: ids[0] }));
  if (ids.length < 2) return;
  const names = new Set(intakes.flatMap((intake) => intake?.names ?? []));
  const [{ persons }] = viewpoints.peek();
  const sides = games.peek().flatMap((game) => game.sides);
  const isOwn = sides.some(({ name, person }) => names.has(name) && persons.includes(person ?? ""));
  const willBeOwn = ids.some((id) => shelves.waiting.peek().get(id)?.own);
  visit(linkTo({ player: persons.length > 0 && !isOwn && !willBeOwn ? EVERYONE.key : null }));
}

export async function addFiles(files: Iterable<File>): Promise<void> {
  const intakes = [];
  for (const file of [...files]) intakes.push(await addFile(file, file.name));
  showIntake(intakes);
}

export function AddGames({ onDone }: { onDone?: () => void }) {
  const [source, setSource] = useState<(typeof SOURCES)[number][0]>("lichess");
  const text = useRef<HTMLTextAreaElement>(null);
  const paste = async (event: Event) => {
    event.preventDefault();
    const intake = await addFile(new Blob([text.current?.value ?? ""]), "Pasted text");
    if (intake?.ids.length) onDone?.();
    showIntake([intake]);
  };
  return (
    <div class="stack">
      <Choice label="Games from" options={SOURCES} value={source} onChange={setSource} />
      {(source === "lichess" || source === "chessCom") && (
        <FetchForm key={source} source={source} onDone={onDone} />
      )}
      {source === "file" && (
        <div class="drop stack">
          <FileButton label="Choose files" onChosen={onDone} />
          <small class="quiet">Or drop them anywhere: PGN, a page that tessera wrote, or a backup.</small>
        </div>
      )}
      {source === "paste" && (
        <form class="stack" onSubmit={paste}>
          <textarea
            ref={text}
            rows={5}
            required
            aria-label="PGN"
            placeholder="1. e4 e5 2. Nf3 …"
            spellcheck={false}
          />
          <button type="submit" class="button primary">
            Review
          </button>
        </form>
      )}
    </div>
  );
}

export function FileButton({ label, onChosen }: { label: string; onChosen?: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        <FolderOpen size={18} aria-hidden /> {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          addFiles(currentTarget.files ?? []);
          currentTarget.value = "";
          onChosen?.();
        }}
      />
    </>
  );
}

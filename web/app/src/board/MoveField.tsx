import { useRef, useState } from "preact/hooks";
import { useKeys } from "../ui/hooks";
import { capitalised, messageOf } from "../ui/words";

/** Where moves are typed. `onText` throws the reason why one cannot be played. */
export function MoveField({ onText }: { onText: (text: string) => void }) {
  const field = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState("");
  useKeys({ m: () => field.current?.focus() });

  const submit = (event: Event) => {
    event.preventDefault();
    if (!field.current?.value.trim()) return;
    try {
      onText(field.current.value.trim());
      field.current.value = "";
    } catch (error) {
      setRefusal(capitalised(messageOf(error)));
      field.current.select();
    }
  };
  return (
    <form class="move-field" onSubmit={submit}>
      <input
        ref={field}
        aria-label="Type a move"
        title="Type a move (M)"
        placeholder="Move…"
        autocapitalize="none"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="go"
        onInput={() => setRefusal("")}
        onBlur={() => setRefusal("")}
      />
      {refusal && (
        <p class="card error" role="alert">
          {refusal}
        </p>
      )}
    </form>
  );
}

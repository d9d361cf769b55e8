// The small parts that every screen is made of.

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";

interface ToolProps {
  icon: LucideIcon;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  /** Whether the label is written under the icon, or else what is. */
  caption?: true | string;
  isOn?: boolean;
  /** It keeps the focus, which a disabled button would drop. */
  isOff?: boolean;
  href?: string;
  onClick?: () => void;
}

export function Tool({ icon: Icon, label, shortcut, caption, isOn, isOff, href, onClick }: ToolProps) {
  const shared = { class: "tool", "aria-label": label, title: shortcut ? `${label} (${shortcut})` : label };
  const face = [
    <Icon key="icon" size={22} aria-hidden />,
    caption && <small key="caption">{caption === true ? label : caption}</small>,
  ];
  return href ? (
    <a {...shared} href={href}>
      {face}
    </a>
  ) : (
    <button
      {...shared}
      type="button"
      aria-pressed={isOn}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      {face}
    </button>
  );
}

/** The screen's heading, which also names the tab. */
export function Title({ text }: { text: string }) {
  useEffect(() => {
    document.title = `${text} · tessera`;
  }, [text]);
  return <h1 tabIndex={-1}>{text}</h1>;
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={props.onClose} {...{ closedby: "any" }}>
      <header class="row spread">
        <h2 id={id}>{props.title}</h2>
        <Tool icon={X} label="Close" onClick={props.onClose} />
      </header>
      <div class="stack">{props.children}</div>
    </dialog>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** One of a few, all in sight. */
export function Choice<T extends string | number>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** One of many, in a list that opens. */
export function Select({ label, options, value, onChange }: ChoiceProps<string>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Switch(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label class="switch">
      {props.label}
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

/** A screen that has nothing to show yet, or cannot show it. */
export function Placeholder(props: { title: string; children?: ComponentChildren }) {
  return (
    <div class="placeholder stack">
      <Title text={props.title} />
      {props.children}
    </div>
  );
}

export function Loading({ what }: { what: string }) {
  return (
    <p class="placeholder loading quiet" role="status">
      Loading {what}…
    </p>
  );
}

import { type Settings, settings } from "../storage/settings";
import { useStored } from "./hooks";

interface Props<K extends keyof Settings> {
  label: string;
  name: K;
  options: Record<Settings[K] & string, string>;
}

function Choice<K extends "side" | "folds" | "method">({ label, name, options }: Props<K>) {
  const saved = useStored(settings);
  return (
    <div class="field">
      <label for={name}>{label}</label>
      <select
        id={name}
        value={saved?.[name]}
        onChange={({ currentTarget: { value } }) => void settings.update(() => ({ [name]: value }))}
      >
        {Object.entries<string>(options).map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </div>
  );
}

export function SidebarSection() {
  return (
    <section aria-labelledby="sidebar">
      <h2 id="sidebar">Sidebar</h2>
      <Choice label="Side" name="side" options={{ right: "Right", left: "Left" }} />
      <Choice
        label="Muted posts"
        name="folds"
        options={{ line: "Fold to a line", none: "Leave no trace" }}
      />
      <Choice
        label="Method"
        name="method"
        options={{ auto: "auto: the best topics", m3: "m3: as in the M3 paper" }}
      />
      <p class="faint">Alt+Shift+M shows or hides it. Drag its edge to resize it.</p>
    </section>
  );
}

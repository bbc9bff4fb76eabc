import { type Layout, MIN_WIDTH } from "../content/layout";
import { command } from "./channel";

const KEY_STEP = 20;

/** For the keyboard. The pointer drags a grip that lies over it, outside the frame. */
export function Resizer({ layout: { side, width, maxWidth } }: { layout: Layout }) {
  const widening = side === "left" ? 1 : -1;

  function step(event: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    command("resize", width + widening * direction * KEY_STEP, true);
  }

  return (
    <div
      class="resizer"
      role="separator"
      tabIndex={0}
      aria-label="Sidebar width"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={MIN_WIDTH}
      aria-valuemax={maxWidth}
      onKeyDown={step}
    />
  );
}

import { draggedWidth, type Layout, MIN_WIDTH } from "../content/layout";
import { command } from "./channel";

const KEY_STEP = 20;

/** For the keyboard. The pointer drags a grip that lies over it, outside the frame. */
export function Resizer({ layout }: { layout: Layout }) {
  function step(event: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    command("resize", draggedWidth(layout, direction * KEY_STEP), true);
  }

  return (
    <div
      class="resizer"
      role="separator"
      tabIndex={0}
      aria-label="Sidebar width"
      aria-orientation="vertical"
      aria-valuenow={layout.width}
      aria-valuemin={MIN_WIDTH}
      aria-valuemax={layout.maxWidth}
      onKeyDown={step}
    />
  );
}

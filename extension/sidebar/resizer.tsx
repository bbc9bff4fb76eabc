import { type Layout, MIN_WIDTH } from "../content/layout";
import { command } from "./channel";

const KEY_STEP = 20;

const resize = (width: number, isFinal: boolean) => command("resize", width, isFinal);

export function Resizer({ layout: { side, width, maxWidth } }: { layout: Layout }) {
  const widening = side === "left" ? 1 : -1;

  function drag(event: PointerEvent) {
    const handle = event.currentTarget as HTMLElement;
    // Measured from the window's edge, since the frame's own edge moves with the pointer.
    const reach = ({ clientX }: PointerEvent) => (side === "left" ? clientX : innerWidth - clientX);
    const grip = width - reach(event);
    const widthAt = (pointer: PointerEvent) => Math.round(reach(pointer) + grip);
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (move) => resize(widthAt(move), false);
    handle.onpointerup = (up) => resize(widthAt(up), true);
    handle.onlostpointercapture = () => (handle.onpointermove = handle.onpointerup = null);
  }

  function step(event: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    resize(width + widening * direction * KEY_STEP, true);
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
      onPointerDown={drag}
      onKeyDown={step}
    />
  );
}

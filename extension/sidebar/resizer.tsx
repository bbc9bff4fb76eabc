import { type Layout, MIN_WIDTH } from "../page/layout";

const KEY_STEP = 20;

interface Props {
  layout: Layout;
  resize: (width: number, isFinal: boolean) => void;
}

export function Resizer({ layout: { side, width, maxWidth }, resize }: Props) {
  const widening = side === "left" ? 1 : -1;

  function drag(event: PointerEvent) {
    const handle = event.currentTarget as HTMLElement;
    const widthAt = ({ clientX }: PointerEvent) => width + widening * (clientX - event.clientX);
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

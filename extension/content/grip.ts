import { draggedWidth, type Layout } from "./layout";

/** The edge that resizes the sidebar. It is outside the frame, which moves as it is dragged. */
export function makeGrip(
  layout: () => Layout | undefined,
  resize: (width: number, isFinal: boolean) => void,
): HTMLElement {
  const grip = document.createElement("div");
  grip.className = "grip";
  grip.onpointerdown = (down) => {
    const start = layout();
    if (!start || !down.isTrusted) return;
    const follow = ({ clientX, type }: PointerEvent) =>
      resize(draggedWidth(start, clientX - down.clientX), type === "pointerup");
    down.preventDefault();
    grip.setPointerCapture(down.pointerId);
    grip.onpointermove = grip.onpointerup = follow;
    grip.onlostpointercapture = () => (grip.onpointermove = grip.onpointerup = null);
  };
  return grip;
}

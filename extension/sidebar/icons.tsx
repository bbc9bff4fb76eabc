const PATHS = {
  collapse: "M6 6l6 6-6 6M12 6l6 6-6 6",
  topics: "M4 6h16M4 12h11M4 18h6",
  settings: "M4 8h9m4 0h3M4 16h3m4 0h9M15 5.5v5M9 13.5v5",
  export: "M12 4v11m-4.5-4l4.5 4.5 4.5-4.5M5 20h14",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM20 20l-4.8-4.8",
  close: "M6 6l12 12M18 6L6 18",
  remove: "M12 4a8 8 0 100 16 8 8 0 000-16zM8.5 12h7",
  mute: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5m0-5l-5 5",
  star: "M12 4l2.5 5.2 5.5.8-4 4 1 5.6-5-2.7-5 2.7 1-5.6-4-4 5.5-.8z",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
};

type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  onClick: (event: MouseEvent) => void;
  expanded?: boolean;
  class?: string;
}

export function IconButton({ icon, label, onClick, expanded, class: extra = "" }: Props) {
  return (
    <button
      type="button"
      class={`icon ${extra}`}
      aria-label={label}
      title={label}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

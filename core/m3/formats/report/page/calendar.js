const HOUR = 3600;
const DAY = 24 * HOUR;
const FAR_SPANS = 5;

const formatter = (options) => new Intl.DateTimeFormat(undefined, { timeZone: "UTC", ...options });
const dayFormat = formatter({ dateStyle: "medium" });
const shortDayFormat = formatter({ month: "short", day: "numeric" });
const clockFormat = formatter({
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const monthFormat = formatter({ month: "short", year: "numeric" });

export const day = (time) => dayFormat.format(time * 1000);
export const days = (first, last) => dayFormat.formatRange(first * 1000, last * 1000);
export const moment = (time) => clockFormat.format(time * 1000);

const evenUnit = (name, length, label, tick, offset = 0) => ({
  name,
  index: (time) => Math.floor((time - offset) / length),
  start: (index) => index * length + offset,
  label,
  tick,
});

const clockUnit = (name, length) =>
  evenUnit(name, length, (start, end) => clockFormat.formatRange(start * 1000, end * 1000), moment);

const monthsUnit = (name, months, label) => ({
  name,
  index(time) {
    const date = new Date(time * 1000);
    return Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months);
  },
  start: (index) => Date.UTC(Math.floor((index * months) / 12), (index * months) % 12) / 1000,
  label: (start) => label(new Date(start * 1000)),
});

const UNITS = [
  clockUnit("minute", 60),
  clockUnit("5 minutes", 300),
  clockUnit("15 minutes", 900),
  clockUnit("hour", HOUR),
  clockUnit("6 hours", 6 * HOUR),
  evenUnit("day", DAY, day, (start) => shortDayFormat.format(start * 1000)),
  // From the first Monday of 1970.
  evenUnit(
    "week",
    7 * DAY,
    (start, end) => days(start, end - 1),
    (start) => `Week of ${day(start)}`,
    4 * DAY,
  ),
  monthsUnit("month", 1, (date) => monthFormat.format(date)),
  monthsUnit("quarter", 3, (date) => `Q${date.getUTCMonth() / 3 + 1} ${date.getUTCFullYear()}`),
  monthsUnit("year", 12, (date) => String(date.getUTCFullYear())),
];

/** The sorted times, less a few that lie so far off that they would squeeze the rest. */
function withoutStrays(times) {
  const few = times.length < 5 ? 0 : Math.ceil(times.length / 50);
  const [low, high] = [times[few], times.at(-1 - few)];
  const reach = FAR_SPANS * Math.max(high - low, DAY);
  return times.filter((time) => time >= low - reach && time <= high + reach);
}

/** The finest periods that cover the sorted times in few enough bars. */
export function timeScale(allTimes, mostPeriods) {
  const times = withoutStrays(allTimes);
  const [first, last] = [times[0], times.at(-1)];
  const count = (unit) => unit.index(last) - unit.index(first) + 1;
  const unit = UNITS.find((candidate) => count(candidate) <= mostPeriods) ?? UNITS.at(-1);
  const start = (period) => unit.start(unit.index(first) + period);
  const middle = times[times.length >> 1];
  const earlier = times.indexOf(middle) || times.lastIndexOf(middle) + 1;
  return {
    name: unit.name,
    count: count(unit),
    first,
    last,
    strays: allTimes.length - times.length,
    /** Where the later half of the posts begins, unless they all have one time. */
    halfway: times[earlier],
    laterShare: 1 - earlier / times.length,
    periodOf: (time) => (time < first || time > last ? null : unit.index(time) - unit.index(first)),
    label: (period) => unit.label(start(period), start(period + 1)),
    tick: (period) => (unit.tick ?? unit.label)(start(period)),
  };
}

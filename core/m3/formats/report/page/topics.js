export const EVERYTHING_ELSE = {
  key: "rest",
  label: "Everything else",
  colour: "var(--rest)",
  posts: [],
  typical: [],
  subtopics: [],
};

export const everyRow = (topics) => topics.flatMap((topic) => [topic, ...topic.subtopics]);

export const isSubject = (topic) => topic.kind !== "story" || topic.subtopics.length > 0;

/** Subtopics, and stories that stand alone. With neither, the topics are all there is to tell. */
export function storiesIn(topics) {
  const stories = topics.flatMap((topic) => (isSubject(topic) ? topic.subtopics : topic));
  return stories.length ? stories : [...topics];
}

export const parentOf = (row, topics) => topics.find((topic) => topic.subtopics.includes(row));

/** A topic's first rank gives it its colour and its bubble, whatever is merged later. */
export function assignPosts(topics, posts) {
  for (const post of posts) Object.assign(post, { topic: EVERYTHING_ELSE, subtopic: null });
  topics.forEach((topic, rank) => {
    topic.first ??= { rank, size: topic.posts.length };
    topic.key = `topic${topic.first.rank}`;
    topic.colour = `hsl(${(215 + topic.first.rank * 137.5) % 360} var(--tone))`; // The golden angle.
    for (const place of topic.posts) posts[place].topic = topic;
    topic.subtopics.forEach((subtopic, index) => {
      Object.assign(subtopic, { key: `${topic.key}-${index}`, colour: topic.colour });
      for (const place of subtopic.posts) posts[place].subtopic = subtopic;
    });
  });
}

/** The target takes the source's posts, and a subject takes its stories too. */
export function merged(topics, source, target) {
  const moved = new Set(source.posts);
  const [from, to] = [parentOf(source, topics), parentOf(target, topics)];
  if (from) {
    from.posts = from.posts.filter((place) => !moved.has(place));
    from.subtopics = from.subtopics.filter((row) => row !== source);
  }
  for (const row of [target, to]) if (row) row.posts = [...new Set([...row.posts, ...moved])];
  if (!to) target.subtopics.push(...source.subtopics);
  target.typical = [...new Set([...target.typical, ...source.typical])];
  return topics.filter((topic) => topic !== source && topic.posts.length);
}

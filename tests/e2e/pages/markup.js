// Each site's markup, cut down to what is documented as stable. A post has an id and a text, and
// may have: author, name, link, quote, card, alt, poll, ad, direct, warning, reply_to, has_reply.

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const when = (value, draw) => (value ? draw(Array.isArray(value) ? value.map(escape) : escape(`${value}`)) : "");
const linkIn = (post, href = (link) => link) => when(post.link, (link) => `<a href="${href(link)}">${link}</a>`);
const through = (redirector) => (link) => `${redirector}?u=${encodeURIComponent(link)}`;
const handleOf = (post) => post.author ?? "sample";
const nameOf = (post) => post.name ?? "Sample";
const TIME = `<time datetime="2026-01-02T03:04:00.000Z">1h</time>`;
const NAV = `<nav aria-label="Site"><a href="/home">Home</a></nav>`;

const x = {
  shell: (content) => `<div class="app">${NAV}<main data-testid="primaryColumn">${content}</main></div>`,
  list: `<div style="position: relative; overflow-anchor: none"></div>`,
  idIn: (path) => /\/status\/(\d+)/.exec(path)?.[1],
  row(post) {
    const article = `<article data-testid="tweet" data-post="${post.id}">
      <div><div data-testid="Tweet-User-Avatar"></div>${when(post.has_reply, () => "<div></div>")}</div>
      <div data-testid="User-Name"><a href="/${handleOf(post)}">${nameOf(post)}</a> <a href="/${handleOf(post)}/status/${post.id}">${TIME}</a></div>
      ${when(post.text, (text) => `<div data-testid="tweetText" dir="auto">${text}${linkIn(post, () => "https://t.co/1")}</div>`)}
      ${when(post.quote, (text) => `<div role="link">${TIME}<div data-testid="tweetText">${text}</div></div>`)}
      ${when(post.card, (title) => `<div data-testid="card.wrapper"><a href="https://t.example/1" aria-label="news.example ${title}">Link</a></div>`)}
      ${when(post.alt, (alt) => `<div data-testid="tweetPhoto"><img alt="${alt}"></div>`)}
      ${when(post.poll, (options) => `<ul data-testid="cardPoll"><li>${options.join("</li><li>")}</li></ul>`)}
    </article>`;
    return post.ad ? `<div data-testid="placementTracking">${article}</div>` : article;
  },
};

const bluesky = {
  shell: (content) => `<div id="root" class="app">${NAV}<main data-testid="homeScreen">${content}</main>
    <div style="position: fixed; left: 50%; transform: translateX(300px); width: 250px; pointer-events: none">Trending</div></div>`,
  list: `<div></div>`,
  // The phone layout has no middle column.
  layOut: (list) => (list.style.maxWidth = innerWidth < 800 ? "" : "600px"),
  idIn: (path) => /\/post\/(\d+)/.exec(path)?.[1],
  row: (post) => `<div><div role="link" data-testid="feedItem-by-sample" data-post="${post.id}">
    <div style="width: 42px">${when(post.reply_to, () => `<div style="background-color: gray; margin-bottom: 4px"></div>`)}</div>
    <a href="/profile/${handleOf(post)}">${nameOf(post)}</a> <a href="/profile/${handleOf(post)}">@${handleOf(post)}</a>
    <a href="/profile/${handleOf(post)}/post/${post.id}">1h</a>
    <div data-testid="contentHider-post">
      ${when(post.text, (text) => `<div data-testid="postText" data-word-wrap="1" dir="auto">${text}${linkIn(post)}</div>`)}
      ${when(post.quote, (text) => `<div role="link"><div data-word-wrap="1">${text}</div></div>`)}
      ${when(post.card, (title) => `<a href="https://news.example/1" aria-label="${title}">${title}</a>`)}
      ${when(post.alt, (alt) => `<img alt="${alt}">`)}
    </div>
  </div></div>`,
};

// Mastodon empties the rows that are out of view, and fills them again as they return.
const contents = new WeakMap();
const placeholders = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting, boundingClientRect } of entries) {
    if (isIntersecting && contents.has(target)) {
      target.replaceChildren(contents.get(target));
      target.style.cssText = "";
      contents.delete(target);
    } else if (!isIntersecting && !contents.has(target) && target.firstElementChild) {
      contents.set(target, target.firstElementChild);
      target.style.cssText = `height: ${boundingClientRect.height}px; opacity: 0; overflow: hidden`;
      target.innerHTML = `<div class="status__wrapper focusable" tabindex="0"><span>Sample</span><span>Unread body</span></div>`;
    }
  }
});

const mastodonText = (text) => `<div class="status__content__text status__content__text--visible"><p>${text}</p></div>`;

const mastodon = {
  shell: (content) => `<div id="mastodon" class="app">${NAV}<main class="column">${content}</main></div>`,
  list: `<div class="item-list" role="feed"></div>`,
  idIn: (path) => /\/@sample\/(\d+)/.exec(path)?.[1],
  watch: (row) => placeholders.observe(row),
  row: (post) => `<article data-id="row-${post.id}" data-post="${post.id}"><div class="status__wrapper focusable" tabindex="0">
    <div class="status status-${post.direct ? "direct" : "public"} ${post.reply_to ? "status-reply" : ""}" data-id="${post.id}">
      ${when(post.reply_to, () => `<div class="status__line"></div>`)}
      <div class="status__info"><strong class="display-name__html">${nameOf(post)}</strong>
        <span class="display-name__account">@${handleOf(post)}</span>
        <a class="status__relative-time" href="/@sample/${post.id}">${TIME}</a></div>
      ${when(post.warning, (warning) => `<div class="content-warning"><p>${warning}</p></div>`) || when(post.text, (text) => mastodonText(text + linkIn(post)))}
      ${when(post.quote, (text) => `<div class="status__quote"><div class="status status--is-quote" data-id="q">${mastodonText(text)}</div></div>`)}
      ${when(post.card, (title) => `<a class="status-card" href="https://news.example/1"><strong class="status-card__title">${title}</strong></a>`)}
      ${when(post.alt, (alt) => `<div class="media-gallery"><img alt="${alt}"></div>`)}
      ${when(post.poll, (options) => options.map((option) => `<div class="poll__option__text">${option}</div>`).join(""))}
    </div>
  </div></article>`,
};

const facebook = {
  shell: (content) => `<div class="app">${NAV}<main>${content}</main></div>`,
  list: `<div></div>`,
  idIn: (path) => /\/posts\/(\d+)/.exec(path)?.[1],
  row: (post) => `<div aria-posinset="1" data-post="${post.id}">
    <div data-ad-rendering-role="profile_name">sample</div>
    <a href="${post.ad ? "/ads/about/" : `/sample/posts/${post.id}?__cft__[0]=tracking`}">1h</a>
    <div data-ad-rendering-role="story_message">${escape(post.text)}${linkIn(post, through("https://l.facebook.com/l.php"))}<div role="button">See more</div></div>
    <div data-ad-rendering-role="description">Decoy</div>
    ${when(post.quote, (text) => `<div data-ad-rendering-role="story_message">${text}</div>`)}
    ${when(post.alt, (alt) => `<a href="/photo/?fbid=1"><img alt="${alt}"></a>`)}
  </div>`,
};

const threadsPost = (id, time, inner) => `<div data-pressable-container="true" data-post="${id}">
  <a href="/@sample"><span dir="auto">sample</span></a>
  <span dir="auto"><a href="/@sample/post/${id}">${time}</a></span>${inner}
  <div role="button"><span dir="auto">3</span></div></div>`;

const threads = {
  shell: (content) => `<div class="app">${NAV}<main>${content}</main></div>`,
  list: `<div></div>`,
  idIn: bluesky.idIn,
  row: (post) =>
    threadsPost(
      post.id,
      post.ad ? "Sponsored" : TIME,
      `<span dir="auto">${escape(post.text)}${linkIn(post, through("https://l.threads.com/"))}</span>
      ${when(post.quote, (text) => threadsPost("quoted", TIME, `<span dir="auto">${text}</span>`))}
      ${when(post.card, (title) => `<a href="https://l.threads.com/?u=https://news.example/1"><span dir="auto">${title}</span></a>`)}
      ${when(post.alt, (alt) => `<div role="button"><img alt="${alt}"></div>`)}`,
    ),
};

const reddit = {
  shell: (content) => `<div class="app">${NAV}<main>${content}</main></div>`,
  list: `<div></div>`,
  idIn: (path) => /\/comments\/(\d+)/.exec(path)?.[1],
  row(post) {
    const tag = post.ad ? "shreddit-ad-post" : "shreddit-post";
    return `<article data-post="${post.id}"><${tag} id="t3_${post.id}" author="${handleOf(post)}"
      permalink="/r/sample/comments/${post.id}" content-href="${post.link ?? `https://www.reddit.com/r/sample/comments/${post.id}`}"
      post-title="${escape(post.text)}">${escape(post.text)}
      ${when(post.alt, (alt) => `<div slot="post-media-container"><img alt="${alt}"></div>`)}
    </${tag}></article>`;
  },
};

export const MARKUP = { x, bluesky, mastodon, facebook, threads, reddit };

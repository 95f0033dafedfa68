// Judging works without this. It adds the keys, and takes the wait away: the next documents are fetched ahead,
// and verdicts are sent in order behind the assessor's back. Each stays in localStorage until the server has
// it, and carries a key that makes sending it twice harmless.
const AHEAD = 12;
const FEWEST_AHEAD = 6;
const RETRY_MS = 4000;
const TIMEOUT_MS = 30000;
const DOUBLE_CLICK_MS = 350;
const UNDO_STEPS = 100;

const part = (id) => document.getElementById(id);
const desk = part("desk");
const cards = part("cards");
const texts = desk.dataset;
const pairOf = (values) => JSON.stringify([values.topic, values.document]);
const valuesOf = (card) => Object.fromEntries(new FormData(card));

document.addEventListener("keydown", (event) => {
  if (event.target.matches("textarea")) {
    if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey && !event.isComposing)) {
      event.preventDefault();
      event.target.blur();
    }
  } else if (!event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey) {
    const control = (cards.firstElementChild ?? desk).querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (!control) return;
    event.preventDefault();
    control.matches("textarea") ? control.focus() : control.click();
  }
});

// The second click of a double click would land on the next document.
let shownAt = 0;
cards.addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button") && performance.now() - shownAt < DOUBLE_CLICK_MS) event.preventDefault();
});

class Outbox {
  constructor(prefix) {
    this.prefix = prefix;
    this.clock = 0;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    this.entries = keys.sort().map((key) => ({ key, values: JSON.parse(localStorage.getItem(key)) }));
  }

  add(values) {
    const request = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.clock = Math.max(this.clock + 1, Date.now());
    const entry = { key: `${this.prefix}${this.clock}/${request}`, values: { ...values, request } };
    localStorage.setItem(entry.key, JSON.stringify(entry.values));
    this.entries.push(entry);
  }

  removeFirst() {
    localStorage.removeItem(this.entries.shift().key);
  }
}

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function ask(url, options) {
  const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
  if (response.type === "opaqueredirect" || response.status === 401) throw new Refusal(401, texts.signedOut);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Refusal(response.status, page.querySelector("[role=alert]")?.textContent ?? texts.offline);
  return { page, status: response.status };
}

function workAhead(outbox) {
  const finished = [];
  let isBusy = false;
  let isStale = true;
  let retry;

  async function send({ values }) {
    const body = new URLSearchParams({ ...values, csrf: texts.csrf });
    // A proxy's own page may come with a 200. Only a 204 is from the route that saves.
    if ((await ask(texts.url, { method: "POST", body })).status !== 204) throw new Refusal(502, texts.offline);
  }

  async function refresh() {
    const url = new URL(texts.url, location);
    url.searchParams.set("ahead", AHEAD);
    const { page } = await ask(url);
    texts.csrf = page.getElementById("desk").dataset.csrf;
    const shown = cards.firstElementChild;
    const taken = new Set([...outbox.entries.map((entry) => entry.values), ...(shown ? [valuesOf(shown)] : [])].map(pairOf));
    const offered = [...page.getElementById("cards").children];
    const fresh = offered.filter((card) => !taken.has(pairOf(valuesOf(card))));
    // Another tab or device has judged it meanwhile, and a second grade would replace that one unseen.
    const isJudged = shown && !outbox.entries.length && texts.done !== page.getElementById("desk").dataset.done
      && !offered.some((card) => pairOf(valuesOf(card)) === pairOf(valuesOf(shown)));
    while (shown?.nextElementSibling) shown.nextElementSibling.remove();
    cards.append(...fresh);
    if (!outbox.entries.length) {
      Object.assign(texts, { done: page.getElementById("desk").dataset.done, total: page.getElementById("desk").dataset.total });
      for (const id of ["end", "undo"]) part(id).replaceWith(page.getElementById(id));
    }
    if (isJudged) shown.remove();
    shown && !isJudged ? draw() : turn(shown ?? undefined);
  }

  function catchUp() {
    isStale = true;
    synchronize();
  }

  async function synchronize() {
    if (isBusy) return;
    isBusy = true;
    clearTimeout(retry);
    try {
      while (outbox.entries.length || isStale) {
        if (outbox.entries.length) {
          await send(outbox.entries[0]);
          outbox.removeFirst();
          isStale ||= cards.children.length < FEWEST_AHEAD;
          part("trouble").hidden = true;
          if (!outbox.entries.length) part("saving").textContent = texts.saved;
        } else {
          await refresh();
          isStale = false;
          part("trouble").hidden = true;
        }
      }
    } catch (error) {
      await complain(error);
    }
    isBusy = false;
  }

  async function complain(error) {
    part("saving").textContent = "";
    part("cause").textContent = error instanceof Refusal ? error.message : texts.offline;
    part("sign-in").hidden = error.status !== 401;
    part("discard").hidden = !outbox.entries.length || ![400, 403, 404].includes(error.status);
    part("trouble").hidden = !outbox.entries.length && cards.children.length > 0;
    draw();
    // After a sign-in in another tab, this page's CSRF token is out of date.
    if (error.status === 403) await refresh().catch(() => {});
    retry = setTimeout(synchronize, RETRY_MS);
  }

  function give(card, verdict, change) {
    outbox.add({ ...valuesOf(card), verdict });
    texts.done = Number(texts.done) + change;
    part("saving").textContent = texts.saving;
    synchronize();
  }

  function draw() {
    const [bar, count] = desk.querySelector(".progress").children;
    const format = (number) => Number(number).toLocaleString(document.documentElement.lang);
    Object.assign(bar, { max: texts.total || 1, value: texts.done });
    count.textContent = `${format(texts.done)} / ${format(texts.total)}`;
    part("unsaved").textContent = outbox.entries.length;
    part("end").hidden = cards.children.length > 0 || outbox.entries.length > 0;
  }

  function turn(before = finished.at(-1)?.card) {
    const card = cards.firstElementChild;
    if (card && before) {
      const isNewTopic = valuesOf(card).topic !== valuesOf(before).topic;
      card.querySelector(".fresh").hidden = !isNewTopic;
      // On a phone, the topic's whole text would push every document off the screen.
      card.querySelector("details").open = isNewTopic || !matchMedia("(max-width: 48rem)").matches;
    }
    shownAt = performance.now();
    scrollTo(0, 0);
    draw();
  }

  desk.addEventListener("submit", (event) => {
    const card = event.target;
    if (card.parentElement === cards) {
      event.preventDefault();
      const change = Number(event.submitter.value !== "skip");
      give(card, event.submitter.value, change);
      finished.splice(0, finished.push({ card, change }) - UNDO_STEPS);
      card.remove();
      turn();
    } else if (card.id === "undo" && (finished.length || outbox.entries.length)) {
      // With neither, the form itself takes back what was judged before this page was opened.
      event.preventDefault();
      const [last, shown] = [finished.pop(), cards.firstElementChild];
      if (!last) return;
      give(last.card, "undo", -last.change);
      cards.prepend(last.card);
      turn(shown);
    } else if (card.id === "undo" && card.method === "post") {
      // Its values may be from before a verdict that has since been taken back here.
      event.preventDefault();
      refresh().then(() => part("undo").submit(), complain);
    }
  });
  part("retry").addEventListener("click", synchronize);
  part("discard").addEventListener("click", () => {
    if (isBusy) return;
    outbox.removeFirst();
    catchUp();
  });
  addEventListener("online", synchronize);
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("beforeunload", (event) => {
    if (outbox.entries.length && part("sign-in").hidden) event.preventDefault();
  });

  // The page was made without what is still in the outbox, and a reload is to show what is next by then.
  if (outbox.entries.length) cards.replaceChildren();
  history.replaceState(null, "", texts.url);
  synchronize();
}

if (texts.queue) workAhead(new Outbox(texts.queue));

// The pages work without any of this.

// This saves pressing the button after an option is picked with a pointer;
// a keyboard moves through the options one by one, and must not set off a search at each.
const form = document.querySelector("form.search");
if (form) {
  let pointing = false;
  form.addEventListener("pointerdown", () => (pointing = true));
  form.addEventListener("keydown", () => (pointing = false));
  form.addEventListener("change", (event) => {
    if (pointing && event.target.name !== "q" && form.elements.q.value.trim()) form.requestSubmit();
  });
}

// A link or a token that is shown once is there to be copied.
const secret = document.querySelector(".secret input");
secret?.addEventListener("click", () => secret.select());
secret?.select();

// Completions, as the ARIA combobox pattern has them: the focus stays in the box, and arrows move a highlight.
const box = document.querySelector("[data-complete]");
if (box) {
  const list = Object.assign(document.createElement("ul"), { id: "completions", role: "listbox", hidden: true });
  list.ariaLabel = box.dataset.offers;
  box.parentElement.append(list);
  Object.assign(box, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
  box.setAttribute("aria-controls", list.id);
  let typed = box.value;
  let asking;

  const choose = (option) => {
    for (const one of list.children) one.ariaSelected = String(one === option);
    option ? box.setAttribute("aria-activedescendant", option.id) : box.removeAttribute("aria-activedescendant");
  };
  const show = (texts) => {
    const option = (text, at) => Object.assign(document.createElement("li"), { id: `completion-${at}`, role: "option", textContent: text });
    asking?.abort();
    list.replaceChildren(...texts.map(option));
    list.hidden = !texts.length;
    box.ariaExpanded = String(!list.hidden);
    choose(null);
  };

  box.addEventListener("input", () => {
    const url = new URL(box.dataset.complete, location);
    url.searchParams.set("q", (typed = box.value));
    asking?.abort();
    asking = new AbortController();
    fetch(url, { signal: asking.signal }).then((answer) => answer.json()).then(([, texts]) => show(texts), () => {});
  });
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
    if (list.hidden || step === undefined) return;
    event.preventDefault();
    const options = [null, ...list.children];
    const next = step && options.at((options.indexOf(list.querySelector("[aria-selected=true]")) + step) % options.length);
    box.value = next ? next.textContent : typed;
    step ? choose(next) : show([]);
  });
  box.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    if (event.target === list) return;
    box.value = event.target.textContent;
    box.form.requestSubmit();
  });
}

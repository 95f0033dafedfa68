// The pages work without this. It only saves pressing the button after an option is picked with a pointer;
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

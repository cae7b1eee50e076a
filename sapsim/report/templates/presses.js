// A second click, or a key that is held down, must not press what the first has just brought up.
// Only within a part that is marked `data-repeats` does each click count.

{
  let first = null;
  addEventListener("click", (event) => {
    const part = event.target.closest("[data-repeats], input, select, summary");
    if (event.detail < 2) first = part;
    else if (!part || part !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}

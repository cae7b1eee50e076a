// Questions to the server.

const RETRY_MS = 1000;
const GONE = "The server does not answer. Start it again with: sapsim serve";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The answer, or `{error}`. */
export async function post(name, question, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(question), signal });
    if (response.status === 413) return { error: `That text is too long to be a ${{ pack: "pack or a replay", review: "replay" }[name] ?? "battle"}.` };
    return await response.json();
  } catch {
    return { error: GONE };
  }
}

/** One kind of question. A new one ends the one before it, whose answer is then never heard. */
export class Channel {
  #name;
  #open = new AbortController();
  #asked = null;

  constructor(name) {
    this.#name = name;
  }

  cancel() {
    this.#open.abort();
    this.#asked = null;
  }

  /** Whether this question is the last one asked, so that its answer has come or is coming. */
  has(question) {
    return this.#asked === JSON.stringify(question);
  }

  /** An answer with `waiting` is heard too, and the question is then asked again. */
  async ask(question, hear, delay = 0) {
    this.cancel();
    this.#asked = JSON.stringify(question);
    const { signal } = (this.#open = new AbortController());
    if (delay) await pause(delay);
    while (!signal.aborted) {
      const answer = await post(this.#name, question, signal);
      if (signal.aborted) return;
      if (answer.error) this.#asked = null;
      hear(answer);
      if (!answer.waiting) return;
      await pause(RETRY_MS);
    }
  }
}

// The server's JSON API. Every failure is thrown as a Fault, whose kind the page has words for.

export class Fault extends Error {
  constructor({ kind, message = "" }) {
    super(message);
    this.kind = kind;
  }
}

async function request(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch (error) {
    throw options?.signal?.aborted ? error : new Fault({ kind: "no_server" });
  }
  if (response.ok) return response;
  throw new Fault(await response.json().catch(() => ({ kind: response.status === 413 ? "too_large" : "error" })));
}

export const get = async (path) => (await request(path)).json();

export function send(name, body, signal) {
  // Half of a surrogate pair can be pasted, but it is not valid text.
  const json = JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  const headers = { "content-type": "application/json" };
  return request(`api/${name}`, { method: "POST", headers, body: json, signal });
}

export const post = async (name, body, signal) => (await send(name, body, signal)).json();

/** Each line of a JSON Lines response, as it comes. */
export async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => Promise.reject(new Fault({ kind: "no_server" })));
  let rest = "";
  for (let chunk = await next(); !chunk.done; chunk = await next()) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
}

/** A file or a pasted text that the server has read. Pasted text has no name. */
export class OpenDocument {
  static async of(name, content, lang, signal) {
    const path = `api/documents/open?${new URLSearchParams(name ? { name, lang } : { lang })}`;
    const opened = await (await request(path, { method: "POST", body: content, signal })).json();
    return Object.assign(new OpenDocument(), opened, { name, content });
  }

  /** The server forgets documents when it is busy or restarted, and is then sent this one again. */
  async send(name, body, signal) {
    try {
      return await send(name, { document: this.id, ...body }, signal);
    } catch (fault) {
      if (fault.kind !== "closed") throw fault;
      this.id = (await OpenDocument.of(this.name, this.content, this.lang, signal)).id;
      return send(name, { document: this.id, ...body }, signal);
    }
  }
}

/** Runs one job at a time: a new one drops the one before it, whether that is waiting or under way. */
export class Latest {
  #controller;

  async run(job, delay = 0) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      if (!signal.aborted) await job(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  stop() {
    this.#controller?.abort();
  }
}

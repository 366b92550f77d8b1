// The connection to the window: screens come in, and messages go out.

const SILENT_MS = 10000; // the window says something every four seconds
const RETRY_MS = 1000;
const TRYING_MS = 15000; // after that a tap would land on a game that its player has not seen
const LOST = "Not connected. Trying again…";

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const newId = () => [...crypto.getRandomValues(new Uint8Array(10))].map((n) => n.toString(16).padStart(2, "0")).join("");

// `trouble` is given words while there is no connection, and null once there is one.
export function connect(receive, trouble) {
  let socket, timer;

  function open() {
    drop();
    socket = new WebSocket(new URL("live", location).href.replace(/^http/, "ws"));
    socket.onclose = lost;
    socket.onmessage = (event) => {
      watch();
      const news = JSON.parse(event.data);
      receive(news);
      if (news.screen) trouble(null);
    };
    watch();
  }

  function drop() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  }

  function watch() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENT_MS);
  }

  let reason = LOST;
  async function lost() {
    drop();
    trouble(reason);
    timer = setTimeout(open, RETRY_MS);
    // A socket is never told why it was refused.
    const answer = await fetch("live").catch(() => null);
    reason = answer && !answer.ok ? await answer.text() : LOST;
  }

  // What a phone showed before it slept cannot be trusted.
  const afresh = () => document.hidden || (trouble(reason), open());
  document.addEventListener("visibilitychange", afresh);
  addEventListener("online", afresh);
  addEventListener("offline", lost);
  open();
}

// It is sent again until it is answered. Its id stays the same, so the window counts it once.
async function post(address, type, body, patience) {
  const until = Date.now() + TRYING_MS;
  do {
    try {
      const signal = AbortSignal.timeout(patience);
      const answer = await fetch(address, { method: "POST", headers: { "Content-Type": type }, body, signal });
      if (answer.ok) return await answer.json();
      if (answer.status !== 429) return { problem: await answer.text() };
    } catch {
      // The connection dropped, before the window had it or after.
    }
    await pause(RETRY_MS / 2);
  } while (Date.now() < until);
  return { problem: "The window did not answer. Look at the last entry before you try again." };
}

export const ask = (kind, message) =>
  post("ask", "application/json", JSON.stringify({ ask: kind, id: newId(), ...message }), 5000);
export const upload = (kind, file) => post(`${kind}?id=${newId()}`, "application/x-upload", file, 120000);

// The site that the comparison runs on: a login, then sections ten levels deep, each with a form.
// It prints its address.

import { randomUUID } from "node:crypto";
import { createServer } from "node:http";

const STYLE = `body { font: 15px sans-serif; margin: 0; display: grid; grid-template-columns: 14em 1fr }
header { grid-column: 1 / 3; padding: 1em; background: #234; color: white }
nav a { display: block; padding: 0.2em 1em } td { padding: 0.1em 1em; border-top: 1px solid #ccc }`;
const sessions = new Set();

/**
 * @param {number} count
 * @param {(number: number) => string} make
 */
const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1)).join("");

/**
 * @param {string} title
 * @param {string} content
 */
const page = (title, content) => `<!doctype html><title>${title}</title>
<link rel=stylesheet href=/style.css><link rel=icon href=data:,><header>Records</header>
<nav>${repeat(20, (n) => `<a href=/section/0?topic=${n}>Topic ${n}</a>`)}</nav>
<main><h1>${title}</h1>${content}</main>`;

const LOGIN = page(
  "Please log in",
  `<form method=post action=/login><label>User <input name=user></label>
<label>Password <input name=password type=password></label> <button>Log in</button></form>`,
);

/** @param {number} level */
const section = (level) =>
  page(
    `Level ${level}`,
    `<p><a href=/section/${level + 1}>Open level ${level + 1}</a>
<form method=post action=/notes><label>Note <input name=note></label>
<label>Priority <select name=priority><option>Low<option>High</select></label>
<button>Save</button></form>
<table>${repeat(25, (n) => `<tr><td>Record ${level}.${n}<td>${n * 37} items<td>In order`)}</table>`,
  );

const server = createServer(async (request, response) => {
  const path = (request.url ?? "").split("?")[0];
  let body = "";
  for await (const chunk of request) body += chunk;
  const form = new URLSearchParams(body);
  const answer = (/** @type {string} */ html) =>
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);

  if (path === "/style.css") {
    response.writeHead(200, { "content-type": "text/css", "cache-control": "max-age=3600" });
    response.end(STYLE);
  } else if (path === "/login" && form.get("password") === "correct-horse") {
    const cookie = `session=${randomUUID()}`;
    sessions.add(cookie);
    response.writeHead(303, { location: "/section/0", "set-cookie": `${cookie}; HttpOnly` }).end();
  } else if (!sessions.has(request.headers.cookie)) {
    answer(LOGIN);
  } else if (path === "/notes") {
    const note = form.get("note")?.replace(/[^\w ]/g, "");
    answer(page("Saved", `<p>Kept ${note} as ${form.get("priority") === "High" ? "High" : "Low"}`));
  } else {
    answer(section(Number(path.split("/")[2]) || 0));
  }
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));

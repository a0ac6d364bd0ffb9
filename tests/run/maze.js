// Draws the pages of the random sites in test-differential.c, which defines `site` and `served`.

const ADD = [
  `<form method=post action=/add><button>Add</button></form>`,
  `<a href=/add data-loads>Add</a>`,
  `<button onclick="localStorage.cart++">Add</button>`,
  `<button onclick="sessionStorage.cart++">Add</button>`,
  `<button onclick="document.cookie = 'script=' + (cookie('script') + 1)">Add</button>`,
  `<button onclick="memory++">Add</button>`,
  `<a href=# data-loads onclick="memory++">Add</a>`,
  `<a href=/p0?added onclick="localStorage.cart++">Add</a>`,
];

window.memory = 0;
localStorage.cart ??= 0;
sessionStorage.cart ??= 0;

/** @param {string} name */
function cookie(name) {
  return Number(new RegExp(`${name}=(\\d+)`).exec(document.cookie)?.[1] ?? 0);
}

function total() {
  return served + cookie("script") + +localStorage.cart + +sessionStorage.cart + window.memory;
}

function draw() {
  const { text, links, add } = site.pages[Number(/\d+/.exec(location.pathname)?.[0] ?? 0)];
  document.body.innerHTML = `<h1>${text}</h1> ${site.hasBadge ? `<p>Holds ${total()}</p>` : ""}
    ${["North", "South", "East"].map((name, i) => `<a href=${links[i]}>${name}</a>`).join(" ")}
    ${ADD[add]} <button onclick="this.after('Total ' + total() + '.')">Count</button>`;
}

addEventListener("click", (event) => {
  const { target } = event;
  if (!site.isSinglePage || !target.matches("a[href^='/p']:not([data-loads])")) return;
  event.preventDefault();
  history.pushState(null, "", target.href);
  draw();
});
draw();

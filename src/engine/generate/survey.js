// What the crawler needs to know of a page. It reads, and never clicks or submits.
/* exported survey */

const QUIET_MS = 100;
const LONGEST_WAIT_MS = 2000;
const DESTRUCTIVE =
  /(^|[^a-z])((log|sign)[ _-]?(out|off)|delete|del|remove|destroy|erase|purge|trash|drop|unsubscribe|cancel|revoke|reset|deactivate|disable|clear)([^a-z]|$)/i;
const NOT_A_PAGE = /\.(pdf|zip|gz|tar|xz|exe|dmg|deb|rpm|png|jpe?g|gif|svg|webp|mp[34]|webm|csv|xlsx?|docx?|json|xml|rss|ics)$/i;

/** Resolves once the page has stopped changing, since a script may still be drawing it. */
function settled() {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, QUIET_MS);
    const observer = new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(resolve, QUIET_MS);
    });
    observer.observe(document, { childList: true, subtree: true });
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}

/** @param {string | null | undefined} text */
function tidy(text) {
  return (text ?? '').replace(/\s+/g, ' ').trim();
}

/**
 * The address from its path on. A fragment counts only where it is a route, as in #/cart.
 * @param {HTMLAnchorElement | Location} address
 */
function pathOf({ pathname, search, hash }) {
  return pathname + search + (/^#[/!]./.test(hash) ? hash : '');
}

/** @param {HTMLAnchorElement} link */
function isSafe(link) {
  const words = [link.textContent, link.title, link.getAttribute('aria-label'), pathOf(link)].join(' ');
  return (
    link.origin === location.origin &&
    !NOT_A_PAGE.test(link.pathname) &&
    !DESTRUCTIVE.test(words.replace(/([a-z])([A-Z])/g, '$1 $2')) &&
    !link.matches('[download], [data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-post], [hx-delete]')
  );
}

/**
 * By its name where that is plain and leads to one place, and otherwise by its address.
 * @param {HTMLAnchorElement} link
 * @param {Map<string, Set<string>>} addressesByName
 */
function locatorOf(link, addressesByName) {
  const name = tidy(link.textContent);
  const isPlain = link.childElementCount === 0 && !link.matches('[aria-label], [aria-labelledby], [role]');
  if (name && isPlain && addressesByName.get(name.toLowerCase())?.size === 1) return `role=link[name=${JSON.stringify(name)}]`;
  return `css=a[href=${JSON.stringify(link.getAttribute('href'))}] >> nth=0`;
}

function listLinks() {
  const links = [...document.links]
    .filter((link) => link instanceof HTMLAnchorElement)
    .filter((link) => link.getClientRects().length > 0 && getComputedStyle(link).visibility === 'visible');
  /** @type {Map<string, Set<string>>} */
  const addressesByName = new Map();
  for (const link of links) {
    const name = tidy(link.textContent).toLowerCase();
    addressesByName.set(name, (addressesByName.get(name) ?? new Set()).add(link.href));
  }
  return links.filter(isSafe).map((link) => ({ path: pathOf(link), target: locatorOf(link, addressesByName) }));
}

/** The same for pages of one template: which kinds of element lie in which, and the fields' names. */
function shape() {
  const parts = [...document.querySelectorAll('body *:not(p *, li *, td *, svg *)')].map(
    (element) => `${element.parentElement?.localName}>${element.localName}:${element.getAttribute('name') ?? ''}`,
  );
  return [...new Set(parts)].sort().join(' ');
}

async function survey() {
  await settled();
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const headings = [...document.querySelectorAll('h1')].filter((heading) => heading.getClientRects().length > 0);
  return {
    origin: location.origin,
    path: pathOf(location),
    status: load?.responseStatus ?? 0,
    heading: headings.length === 1 ? tidy(headings[0].innerText) : '',
    shape: shape(),
    links: listLinks(),
  };
}

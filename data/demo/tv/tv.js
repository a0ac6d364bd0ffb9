// The television's screens and its remote control.
/* global Broadcast */
'use strict';

/** @type {Channel[]} */
const CHANNELS = [
  { name: 'Horizon One', now: 'Evening News', next: 'The Long Walk', hue: 330 },
  { name: 'Wild', now: 'Hills of the North', next: 'Otter Diaries', hue: 150 },
  { name: 'Cinema', now: 'The Last Lighthouse', next: 'Night Train', hue: 265 },
  { name: 'Arena', now: 'Mountain Stage', next: 'Match of the Week', hue: 5 },
  { name: 'Junior', now: 'Cloud Club', next: 'Bedtime Stories', hue: 200 },
  { name: 'Silent Classics', now: 'A Film with No Sound', next: 'Mime Time', hue: 30, fault: 'silent' },
  { name: 'Still Life', now: 'A Frozen Picture', next: 'Glacier Live', hue: 185, fault: 'frozen' },
];

/** @type {Channel[]} */
const STATIONS = [
  { name: 'Radio Amber', now: 'Slow Mornings', next: 'Requests', hue: 35 },
  { name: 'Radio Jade', now: 'Scales and Arpeggios', next: 'The Late Set', hue: 150 },
  { name: 'Radio Violet', now: 'Eight Notes', next: 'Night Music', hue: 280 },
];

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
function part(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @param {Element} template */
function copyOf(template) {
  return document.importNode(/** @type {HTMLTemplateElement} */ (template).content, true);
}

/** Plays one of a list of channels on the current screen. */
class Tuner {
  /** @param {Channel[]} channels */
  constructor(channels) {
    this.channels = channels;
    this.audio = new AudioContext({ latencyHint: 'playback' });
    this.index = 0;
    this.muted = false;
    /** @type {Broadcast | undefined} */
    this.broadcast = undefined;
  }

  get player() {
    return /** @type {HTMLMediaElement} */ (part('video, audio'));
  }

  /** @param {number} index */
  tune(index) {
    this.index = (index + this.channels.length) % this.channels.length;
    const channel = this.channels[this.index];

    // A new element has nothing of the last channel in its buffers.
    this.broadcast?.stop();
    this.player.srcObject = null;
    this.player.replaceWith(this.player.cloneNode());
    this.broadcast = new Broadcast(channel, this.audio, this.player instanceof HTMLVideoElement);
    this.player.srcObject = this.broadcast.stream;
    this.play();

    part('.player').style.setProperty('--hue', String(channel.hue));
    part('[data-testid=channel]').textContent = `Channel ${this.index + 1}`;
    part('[data-testid=channel-name]').textContent = channel.name;
    part('[data-testid=programme]').textContent = channel.now;
  }

  play() {
    const notice = part('[data-testid=notice]');
    notice.textContent = this.muted ? 'Muted' : '';
    this.player.muted = this.muted;
    void this.audio.resume();
    this.player.play().catch((error) => {
      if (error.name === 'NotAllowedError') notice.textContent = 'Press Enter to play';
    });
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key means anything here.
   */
  press(key) {
    if (key === 'PageUp' || key === 'ArrowUp') this.tune(this.index + 1);
    else if (key === 'PageDown' || key === 'ArrowDown') this.tune(this.index - 1);
    else if (this.channels[Number(key) - 1]) this.tune(Number(key) - 1);
    else if (key.toLowerCase() === 'm' || key === 'Enter') {
      if (key !== 'Enter') this.muted = !this.muted;
      this.play();
    } else return false;
    return true;
  }

  close() {
    this.broadcast?.stop();
    void this.audio.close();
  }
}

/** @type {Tuner | undefined} */
let tuner;

/** @param {Channel[]} channels */
function startPlaying(channels) {
  const index = Number(new URLSearchParams(location.search).get('channel')) - 1;
  tuner = new Tuner(channels);
  tuner.tune(channels[index] ? index : 0);
}

function fillGuide() {
  CHANNELS.forEach((channel, index) => {
    const row = copyOf(part('#guide-row'));
    Object.assign(part('a', row), { href: `/live?channel=${index + 1}`, textContent: channel.name });
    part('td', row).textContent = channel.now;
    part('td + td', row).textContent = channel.next;
    part('tbody').append(row);
  });
}

function fillSettings() {
  document.querySelectorAll('input').forEach((box) => {
    box.checked = sessionStorage.getItem(box.name) === 'true';
    box.addEventListener('change', () => sessionStorage.setItem(box.name, String(box.checked)));
  });
}

/** @type {Record<string, () => void>} */
const SET_UP = {
  '/live': () => startPlaying(CHANNELS),
  '/radio': () => startPlaying(STATIONS),
  '/guide': fillGuide,
  '/settings': fillSettings,
};

function controls() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll('main a, main input')]);
}

function showScreen() {
  const template = document.querySelector(`template[data-path="${CSS.escape(location.pathname)}"]`);
  tuner?.close();
  tuner = undefined;
  part('main').replaceChildren(copyOf(template ?? part('#not-found')));
  document.title = `${part('main > section').dataset.title} · Demo TV`;
  SET_UP[location.pathname]?.();
  controls()[0]?.focus();
}

/** @param {string} address */
function go(address) {
  history.pushState(null, '', address);
  showScreen();
}

/**
 * @param {string} key
 * @returns {boolean} Whether the key moves the focus.
 */
function moveFocus(key) {
  const all = controls();
  const at = all.findIndex((control) => control === document.activeElement);
  /** @type {Record<string, number>} */
  const places = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: all.length - 1 };
  all[places[key]]?.focus();
  return key in places;
}

document.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === 'Escape' || event.key === 'Backspace') go('/');
  else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.target.click();
  else if (!(tuner ? tuner.press(event.key) : moveFocus(event.key))) return;
  event.preventDefault();
});

document.addEventListener('click', (event) => {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link) return;
  event.preventDefault();
  go(link.href);
});

window.addEventListener('popstate', showScreen);
showScreen();

// Pieces that several pages share.

import { h } from './dom.js';
import { plural, relative, words } from './format.js';
import { changed, href } from './route.js';

/** Each status of an execution or a step, by the colour that it is shown in. */
const TONES = {
  good: ['COMPLETED', 'CONFIRMED'],
  busy: ['RUNNING', 'TRYING', 'CONFIRMING'],
  wait: ['PENDING', 'WAITING', 'SUSPENDED'],
  undo: ['COMPENSATING', 'COMPENSATED', 'CANCELING'],
  bad: ['FAILED', 'TIMED_OUT', 'CANCELED', 'IN_DOUBT', 'COMPENSATION_FAILED'],
};

export const tone = (status) => Object.keys(TONES).find((name) => TONES[name].includes(status)) ?? 'idle';

const ICONS = {
  overview: 'M2.5 13.5v-5M6.2 13.5v-11M9.8 13.5v-7M13.5 13.5v-9',
  list: 'M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.01M2.5 8h.01M2.5 12h.01',
  inbox: 'M2 9l2-6h8l2 6v4H2zM2 9h3.5l1 2h3l1-2H14',
  graph: 'M1.5 6h4v4h-4zM10.5 2h4v4h-4zM10.5 10h4v4h-4zM5.5 8H8M10.5 4H8v8h2.5',
  theme: 'M13.5 9.5a5.7 5.7 0 0 1-7-7 5.7 5.7 0 1 0 7 7z',
  good: 'M3 8.5l3.2 3.2L13 4.5',
  busy: 'M5 3.5v9l7.5-4.5z',
  wait: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3.2l2 1.3',
  undo: 'M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  bad: 'M4 4l8 8M12 4l-8 8',
  alert: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01',
  idle: 'M4 8h8',
};

export const icon = (name) => h('svg.icon', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, h('path', { d: ICONS[name] }));

/** Colour is never the only sign of a status. */
export const statusIcon = (status) => icon(status === 'COMPENSATION_FAILED' ? 'alert' : tone(status));

export const badge = (status) => h('span.badge', { class: tone(status), 'data-status': status }, statusIcon(status), words(status));

export const time = (at) => h('time', { datetime: at, title: new Date(at).toString() }, relative(at));

export const executionLink = (id) => h('a.id', { href: href('execution', { id }), title: id }, id);

export const heading = (title, note, ...controls) =>
  h('header.page', h('div', h('h1', title), note && h('p.muted', note)), h('div.controls', controls));

export const card = (title, aside, ...content) =>
  h('section.card', h('header', h('h2', title), aside), content);

export const empty = (title, ...advice) => h('div.empty', h('strong', title), h('p', advice));

export const table = (columns, rows) =>
  h('table', h('thead', h('tr', columns.map((name) => h('th', { scope: 'col' }, name)))), h('tbody', rows));

/** Pairs of a name and a value. Those without a value are left out. */
export const facts = (pairs) =>
  h('dl.facts', pairs.filter(([, value]) => value).map(([name, value]) => [h('dt', name), h('dd', value)]));

export const pager = (query, next) =>
  (query.has('cursor') || next) &&
  h('nav.pager', { 'aria-label': 'Pages' },
    query.has('cursor') && h('a.button', { href: changed({ cursor: null }) }, 'Newest'),
    next && h('a.button', { href: changed({ cursor: next }) }, 'Older'));

/** The executions that a list leaves out, because their journals cannot be read. */
export const leftOut = (unreadable) =>
  unreadable.length > 0 &&
  h('section.card.unreadable',
    h('header', h('h2.problem', `${plural(unreadable.length, 'execution')} cannot be read`)),
    table(['Reason'], unreadable.map(({ id, reason }) => h('tr', { 'data-key': id }, h('td.muted', { title: reason }, reason)))));

const SHOWN_CHARS = 20_000;
const TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.eE+-]*|true|false|null)/;

export function json(value) {
  const text = JSON.stringify(value, null, 2);
  const kind = (token) => (token.endsWith(':') ? 'name' : token.startsWith('"') ? 'text' : 'literal');
  const parts = text.slice(0, SHOWN_CHARS).split(TOKEN);
  return h('pre.json', { tabindex: 0 },
    parts.map((part, index) => (index % 2 ? h('span', { class: kind(part) }, part) : part)),
    text.length > SHOWN_CHARS && ['…\n', h('button', { onclick: () => copy(text) }, 'Copy all of it')]);
}

export const failure = (error) =>
  h('div.failure',
    h('p', h('code', error.type)),
    h('p.message', error.message),
    error.trace && h('details', h('summary', 'Stack trace'), h('pre', { tabindex: 0 }, error.trace)));

export function toast(text, kind = 'good') {
  const note = h('div.toast', { class: kind, onclick: () => note.remove() }, icon(kind === 'good' ? kind : 'alert'), h('span', text));
  document.getElementById('toasts').append(note);
  setTimeout(() => note.remove(), kind === 'good' ? 4000 : 15_000);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast('Copied.');
  } catch {
    toast('The browser allows copying only over HTTPS or on localhost.', 'bad');
  }
}

/** Asks before `run(form)`, and stays open with the reason if that throws. */
export function ask({ title, text, verb, danger, fields = [], run }) {
  const problem = h('p.problem', { role: 'alert' });
  const submit = h('button', { class: danger ? 'danger' : 'primary', autofocus: !danger && !fields.length }, verb);
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await run(Object.fromEntries(new FormData(event.target)), (progress) => (submit.textContent = progress));
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
      submit.disabled = false;
    }
  };
  const back = h('button', { type: 'button', onclick: () => dialog.close() }, 'Back');
  const dialog = h('dialog', { 'aria-label': title, onclose: () => dialog.remove() },
    h('form', { onsubmit }, h('h2', title), h('p.muted', text), fields, problem, h('div.controls', back, submit)));
  document.body.append(dialog);
  dialog.showModal();
}

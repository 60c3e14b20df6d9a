import { get } from './api.js';
import { h } from './dom.js';
import { duration, words } from './format.js';
import { badge, empty, executionLink, heading, leftOut, pager, table, time } from './parts.js';
import { changed, go, href } from './route.js';

const OPEN = ['PENDING', 'RUNNING', 'WAITING', 'SUSPENDED', 'COMPENSATING', 'TRYING', 'CONFIRMING', 'CANCELING'];
const ENDED = ['COMPLETED', 'CONFIRMED', 'FAILED', 'TIMED_OUT', 'CANCELLED', 'CANCELED', 'COMPENSATION_FAILED'];
const STATUSES = [
  ['open', 'Any open'], ['ended', 'Any ended'], ['FAILED,TIMED_OUT,CANCELED,COMPENSATION_FAILED', 'Any failure'],
  ...[...OPEN, ...ENDED].map((status) => [status, status === 'CANCELED' ? 'Canceled (TCC)' : words(status)]),
];
const TROUBLES = [
  ['OWED', 'Undo or confirm left'], ['BLOCKED', 'Blocked'], ['STALE', 'Without progress'],
  ['UNPUBLISHED', 'Events unpublished'], ['DEAD_LETTER', 'Dead letter'],
];

export const isOpen = (status) => OPEN.includes(status);

let names = { at: 0, all: [] };

/** For the filters. Definitions are large and change only with a deployment. */
export async function definitionNames() {
  if (Date.now() - names.at > 60_000) {
    names = { at: Date.now(), all: [...new Set((await get('definitions')).map(({ name }) => name))] };
  }
  return names.all.map((name) => [name, name]);
}

export function filter(query, name, label, options) {
  const chosen = query.get(name) ?? '';
  const all = [['', label], ...options];
  if (!all.some(([value]) => value === chosen)) all.push([chosen, chosen]);
  const onchange = (event) => go(changed({ [name]: event.target.value, cursor: null }));
  const menu = h('select', { name, 'aria-label': label, onchange }, all.map(([value, text]) => h('option', { value, selected: value === chosen }, text)));
  // Once a person has chosen, the attribute no longer moves the menu, as going back must.
  queueMicrotask(() => {
    const live = document.querySelector(`.filters [name=${name}]`);
    if (live && live.value !== chosen) live.value = chosen;
  });
  return menu;
}

export const executions = {
  section: 'executions',
  title: () => 'Executions',
  load: (query) => Promise.all([get('executions', query), definitionNames()]),
  view: ([{ items, next, unreadable }, known], query) => [
    heading('Executions', 'Newest first.'),
    h('div.filters',
      filter(query, 'name', 'All definitions', known),
      filter(query, 'status', 'Any status', STATUSES),
      filter(query, 'trouble', 'With or without trouble', TROUBLES),
      attributeSearch(query),
      query.size > 0 && h('a', { href: href('executions') }, 'Clear')),
    (items.length > 0 || unreadable.length === 0) &&
      h('section.card.executions', items.length ? table(['Status', 'Execution', 'Definition', 'Detail', 'Started', 'Took'], items.map(row)) : nothing(query)),
    leftOut(unreadable),
    pager(query, next),
  ],
};

function attributeSearch(query) {
  const value = query.get('attribute') ?? '';
  const onsubmit = (event) => {
    event.preventDefault();
    go(changed({ attribute: event.target.attribute.value.trim(), cursor: null }));
  };
  const hint = 'Search attribute, as name=value';
  return h('form', { onsubmit, 'data-key': value }, h('input', { name: 'attribute', value, placeholder: hint, 'aria-label': hint, title: hint, pattern: '.+=.*' }));
}

function row({ id, name, status, startedAt, updatedAt, error, waitingOn, blockedReason }) {
  const failure = error && `${error.step ? `${error.step}: ` : ''}${error.message || error.type}`;
  const detail = blockedReason ?? failure ?? (waitingOn.length ? `Waits on ${waitingOn.join(', ')}` : '');
  return h('tr', { 'data-key': id },
    h('td', badge(status)),
    h('td', executionLink(id)),
    h('td', { title: name }, name),
    h('td.muted', { title: detail }, detail),
    h('td.muted', time(startedAt)),
    h('td.muted', !isOpen(status) && duration(Date.parse(updatedAt) - Date.parse(startedAt))));
}

const nothing = (query) =>
  query.size
    ? empty('No execution matches', 'A search attribute must match exactly, and ended executions are purged after their retention period.')
    : empty('Nothing has run yet', 'Start one from your code with ', h('code', 'orchestrator.start(name, input)'), ', or with ', h('code', 'belay start NAME'), '.');

import { actionButtons, bulkButtons } from './actions.js';
import { get } from './api.js';
import { h } from './dom.js';
import { definitionNames, filter } from './executions.js';
import { number, plural, simpleName } from './format.js';
import { badge, empty, executionLink, heading, leftOut, pager, table, time } from './parts.js';

const PAGE = 200;

export const deadLetters = {
  section: 'dead-letters',
  title: () => 'Dead letters',
  load: (query) => Promise.all([get('causes', [...query, ['limit', PAGE]]), definitionNames()]),
  view: ([{ items, next, unreadable }, known], query) => [
    heading('Dead letters', `Grouped by cause${next || query.has('cursor') ? `, ${PAGE} to a page` : ''}. Resume finishes what was left; retry starts anew.`),
    h('div.filters',
      filter(query, 'name', 'All definitions', known),
      filter(query, 'trouble', 'Undone or not', [['OWED', 'Undo or confirm left'], ['BLOCKED', 'Blocked']])),
    items.length || unreadable.length
      ? items.map(cause)
      : h('section.card', empty(query.size ? 'No dead letter matches' : 'No dead letters', 'An execution that fails or gets stuck is kept here until you resume, retry or delete it.')),
    leftOut(unreadable),
    pager(query, next),
  ],
};

function cause({ name, step, type, message, owed, letters }) {
  const key = JSON.stringify([name, step, type, message, owed]);
  return h('section.card.cause', { 'data-key': key, class: owed ? 'bad' : 'wait' },
    h('header',
      h('span.amount', number(letters.length)),
      h('div.rest',
        h('h2', message),
        h('p.muted', name, step && [' › ', step], type && [' · ', h('code', simpleName(type))], owed && [' · ', h('strong.toned', 'effects still stand')])),
      h('div.controls', bulkButtons(letters))),
    h('details',
      h('summary', plural(letters.length, 'execution')),
      table(['Status', 'Execution', 'Reason', 'When', ''], letters.map(row))));
}

const row = (letter) =>
  h('tr', { 'data-key': letter.id },
    h('td', badge(letter.status)),
    h('td', executionLink(letter.id)),
    h('td.muted', { title: letter.reason }, letter.retries > 0 && `Retried ${plural(letter.retries, 'time')}. `, letter.error?.message || letter.reason),
    h('td.muted', time(letter.at)),
    h('td', actionButtons(letter)[0]));

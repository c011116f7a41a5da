// Usage: node check_pages.mjs CHROMIUM HOSTILE_NAME
// Opens the pages that report_browser.sh has made, and uses them as a reader would.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { Locator, Page } from 'playwright-core' */

const [executablePath, hostile] = process.argv.slice(2);
const PATIENCE = 120_000; // ms: the machine may be busy
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const browser = await chromium.launch({ executablePath, args: QUIET, timeout: PATIENCE });
const [desktop, phone] = await Promise.all(
  [{ viewport: { width: 900, height: 600 } }, PHONE].map(async (device) =>
    (await browser.newContext(device)).newPage(),
  ),
);

/** @type {string[]} */
const faults = [];
for (const page of [desktop, phone]) {
  page.setDefaultTimeout(PATIENCE);
  page.on('console', (message) => faults.push(`console: ${message.text()}`));
  page.on('pageerror', (error) => faults.push(`error: ${error.stack}`));
  page.on(
    'request',
    (request) => request.isNavigationRequest() || faults.push(`request: ${request.url()}`),
  );
}

/** @param {Page} page */
function painted(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/**
 * Opens a page, at rest, and checks what must hold for all of them.
 * @param {Page} page
 * @param {string} name
 * @param {string} sections the ids that it must have
 */
async function open(page, name, sections) {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(pathToFileURL(`${name}.html`).href);
  await painted(page);
  const found = await page.evaluate(() => ({
    sections: [...document.querySelectorAll('section')].map(({ id }) => id).join(' '),
    width: document.documentElement.scrollWidth,
    scripts: document.scripts.length,
    broken: document
      .querySelector('main')
      ?.innerHTML.match(/.{0,60}(NaN|undefined|Infinity).{0,20}/)?.[0],
    hiddenCells: [...document.querySelectorAll('td')].filter(
      (cell) => cell.getBoundingClientRect().right > innerWidth,
    ).length,
    blankPlots: [...document.querySelectorAll('.plot > svg')].filter(
      (plot) => !plot.querySelector('text'),
    ).length,
  }));
  assert.deepEqual(faults, [], name);
  assert.deepEqual(found, {
    sections,
    width: page.viewportSize()?.width,
    scripts: 2,
    broken: undefined,
    hiddenCells: 0,
    blankPlots: 0,
  });
}

/** @param {Locator} canvas */
async function picture(canvas) {
  await painted(canvas.page());
  return canvas.evaluate((element) => /** @type {HTMLCanvasElement} */ (element).toDataURL());
}

/**
 * @param {Locator} canvas
 * @param {string} what
 * @param {() => Promise<unknown>} action
 */
async function expectChange(canvas, what, action) {
  const before = await picture(canvas);
  await action();
  assert.ok((await picture(canvas)) !== before, `${what} did not change the picture`);
}

/** @param {Page} page */
async function checkPlayer(page) {
  const canvas = page.locator('#champion canvas');
  await canvas.scrollIntoViewIfNeeded();
  assert.ok(
    (await picture(canvas)) === (await picture(canvas)),
    'it moves although motion is to be reduced',
  );
  await expectChange(canvas, 'playing', async () => {
    await canvas.press('Space');
    await page.waitForFunction(() => {
      const moved = document.querySelector('#champion .stamp')?.textContent !== '0.0 s';
      if (moved)
        /** @type {HTMLElement} */ (document.querySelector('#champion [aria-label=Pause]')).click();
      return moved;
    });
  });
  await canvas.press('Home');
  await expectChange(canvas, 'scrubbing', () =>
    page.locator('#champion').getByRole('slider').press('End'),
  );
  return canvas;
}

/**
 * @param {Page} page
 * @param {Locator} canvas
 */
async function checkOrbit(page, canvas) {
  await expectChange(canvas, 'an arrow key', () => canvas.press('ArrowLeft'));
  await expectChange(canvas, 'zooming', () => canvas.press('+'));
  await expectChange(canvas, 'dragging', async () => {
    await canvas.hover();
    await page.mouse.down();
    await canvas.hover({ position: { x: 100, y: 100 } });
    await page.mouse.up();
  });
}

/**
 * Clicks, or taps, the last mark that stands for another individual than the one shown.
 * @param {Page} page
 * @param {string} section
 * @param {string} marks
 */
async function checkChoosing(page, section, marks) {
  const panel = page.locator(`${section} .individual`);
  const shown = await panel.getAttribute('data-individual');
  const mark = page
    .locator(`${section} ${marks}[data-individual]:not([data-individual="${shown}"])`)
    .last();
  const wanted = await mark.getAttribute('data-individual');
  await expectChange(panel.locator('canvas'), `choosing in ${section}`, () =>
    page === phone ? mark.tap() : mark.click(),
  );
  assert.equal(await panel.getAttribute('data-individual'), wanted);
  assert.match(await panel.locator('strong').innerText(), new RegExp(`#${wanted}$`));
}

/** @param {Locator} button */
async function save(button) {
  const [download] = await Promise.all([
    button.page().waitForEvent('download'),
    button.press('Enter'),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

/**
 * Saves a plot, and gives its text as an XML parser sees it.
 * @param {Page} page
 * @param {string} section
 */
async function savedText(page, section) {
  const file = await save(page.locator(`${section} .save`).first());
  const { root, text } = await page.evaluate((source) => {
    const parsed = new DOMParser().parseFromString(source, 'image/svg+xml');
    return {
      root: parsed.querySelector('parsererror, b') ?? parsed.documentElement.localName,
      text: parsed.documentElement.textContent,
    };
  }, file);
  assert.equal(root, 'svg');
  return text ?? '';
}

/** An empty cell beside a full one neither reads out nor plays it. */
async function checkEmptyCells() {
  const panel = desktop.locator('#elites .individual');
  await desktop.locator('#elites .plot').scrollIntoViewIfNeeded();
  const shown = await panel.getAttribute('data-individual');
  const spots = await desktop.evaluate(() => {
    const boxes = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
    const full = boxes('#elites g[data-individual] > rect');
    const gap = (/** @type {DOMRect} */ cell) =>
      Math.min(...full.map(({ x, y }) => Math.hypot(x - cell.x, y - cell.y)));
    return boxes('#elites rect[fill-opacity="0.05"]')
      .filter((cell) => gap(cell) > 1 && gap(cell) < 1.2 * cell.width)
      .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  });
  assert.ok(spots.length > 0, 'no empty cell lies beside a full one');
  for (const [x, y] of spots.slice(0, 4)) {
    await desktop.mouse.click(x, y);
    assert.ok(await desktop.locator('#elites .readout').isHidden());
    assert.equal(await panel.getAttribute('data-individual'), shown);
  }
}

/** Pointing at a curve reads that curve, although the other has its points elsewhere. */
async function checkReadout() {
  await phone.getByRole('button', { name: 'Evaluations', exact: true }).click();
  const plot = phone.locator('#fitness .plot');
  await plot.scrollIntoViewIfNeeded();
  await painted(phone);
  const curves = await plot.locator('path[stroke-width="2.25"]').all();
  for (const [index, label] of ['=8', '=10'].entries()) {
    for (const share of [0.1, 0.25, 0.4, 0.55, 0.7, 0.85]) {
      const { x, y } = await curves[index].evaluate((/** @type {SVGPathElement} */ path, along) => {
        const point = path.getPointAtLength(along * path.getTotalLength());
        return DOMPoint.fromPoint(point)
          .matrixTransform(path.getScreenCTM() ?? undefined)
          .toJSON();
      }, share);
      await phone.mouse.move(x, y);
      assert.match(await plot.getByRole('status').innerText(), new RegExp(`population${label}\\b`));
    }
  }
}

async function checkCreature() {
  await open(desktop, 'creature', 'champion fitness family operators elites audit settings');
  assert.equal(await desktop.locator('h1').innerText(), hostile);
  assert.ok((await desktop.title()).startsWith(hostile));
  await checkOrbit(desktop, await checkPlayer(desktop));
  await checkChoosing(desktop, '#family', 'circle');
  await checkChoosing(desktop, '#elites', 'g');
  await checkEmptyCells();
  assert.match(await savedText(desktop, '#fitness'), /generation.*fitness \(m\/s\)/);

  const [tree, panel] = [desktop.locator('#family .plot'), desktop.locator('#family .individual')];
  const picks = [];
  for (const key of ['Home', 'End']) {
    await tree.press(key);
    await tree.press('Enter');
    picks.push(await panel.getAttribute('data-individual'));
    assert.ok((await tree.getByRole('status').innerText()).startsWith(`#${picks.at(-1)}:`));
  }
  assert.notEqual(picks[0], picks[1]);

  await desktop.emulateMedia({ reducedMotion: 'no-preference' });
  await desktop.goto(pathToFileURL('creature.html').href);
  await desktop.waitForFunction(() =>
    document.querySelector('#champion .stamp')?.textContent?.match(/[1-9]/),
  );
  await desktop.locator('#family').getByRole('slider').press('End');
  await desktop.locator('#family [aria-label=Play]').waitFor();
  await tree.press('End');
  await tree.press('Enter');
  assert.equal(await desktop.locator('#family [aria-label=Pause]').count(), 1, 'after a scrub');
}

async function checkFlocks() {
  await open(
    phone,
    'flocks',
    'champion fitness comparison goals density parameters family operators species audit settings',
  );
  assert.match(await savedText(phone, '#fitness'), /search.population=8 \(2 runs\).*quartiles/);
  await checkReadout();
  assert.match(await phone.locator('#comparison .note').innerText(), /^After \d+ evaluations, /);
  assert.match(await phone.locator('#champion .facts').innerText(), /speed\s+[\d.]+ m\/s/);
  await checkPlayer(phone);
  await checkChoosing(phone, '#species', 'button');
  writeFileSync('flocks.command', (await phone.locator('#settings pre').textContent()) ?? '');
}

async function checkCrowd() {
  await open(
    phone,
    'crowd',
    'champion fitness goals recordings flow density ranges parameters family operators survivors audit settings',
  );
  assert.deepEqual(await phone.locator('#champion .pane strong').allInnerTexts(), [
    'Recorded',
    'Simulated',
  ]);
  const canvas = await checkPlayer(phone);
  await expectChange(canvas, 'another case', () =>
    phone.locator('#champion select').selectOption({ label: hostile }),
  );
  assert.ok((await savedText(phone, '#density')).includes('Weidmann'));
  assert.ok((await phone.locator('#goals table').innerText()).includes(hostile));
  assert.ok((await save(phone.getByRole('button', { name: 'Save YAML' }))).includes(hostile));
}

async function checkTradeOffs() {
  await open(desktop, 'front', 'champion front fitness family operators audit settings');
  await checkChoosing(desktop, '#front', 'button');
  await desktop.getByLabel('Up', { exact: true }).selectOption({ label: 'Up: parts' });
  assert.match(await savedText(desktop, '#front'), /speed.*higher is better.*parts, lower/);

  await open(
    phone,
    'map',
    'champion fitness density parameters family operators elites audit settings',
  );
  await phone.getByLabel('Across', { exact: true }).selectOption({ label: 'Across: spread' });
  assert.match(await savedText(phone, '#elites'), /spread \(m\)speed \(m\/s\)/);
}

async function checkSubject() {
  await open(
    phone,
    'own',
    'champion fitness goals ranges parameters family individuals audit settings',
  );
  assert.equal(await phone.locator('.player').count(), 0);
  assert.match(await phone.locator('#ranges table').innerText(), /parameters\.x/);

  await open(phone, 'subject', 'champion goals recordings flow density audit settings');
  await phone.getByLabel('Case to analyse').selectOption({ label: hostile });
  await painted(phone);
  assert.deepEqual(await phone.locator('#flow h3').allInnerTexts(), [
    'People who have passed',
    'Fundamental diagram',
    'Mean density',
  ]);
}

async function checkIncomplete() {
  await open(
    desktop,
    'plugin',
    'champion fitness goals density parameters family operators survivors audit settings',
  );
  assert.match(await desktop.locator('.summary').innerText(), /--plugin PATH/);
  assert.match(await desktop.locator('#champion .pane').innerText(), /^Champion #/);
  await desktop.locator('#survivors .cards button').last().click();
  assert.match(
    await desktop.locator('#survivors .placeholder').innerText(),
    /bestiary view plugin.db:/,
  );
  await open(desktop, 'empty', 'settings');
  assert.match(await desktop.locator('.summary').innerText(), /no champion yet/);
}

try {
  const checks = [
    checkCreature,
    checkFlocks,
    checkCrowd,
    checkTradeOffs,
    checkSubject,
    checkIncomplete,
  ];
  for (const check of checks) await check();
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}

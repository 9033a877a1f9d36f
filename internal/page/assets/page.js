"use strict";

const all = (root, selector) => [...root.querySelectorAll(selector)];
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const wordsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);
const hasAll = (text, words) => words.every((word) => text.toLowerCase().includes(word));

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// bringUp brings a row into view within its pane, and leaves the page where it is.
function bringUp(row, pane) {
  const inner = row.getBoundingClientRect(), outer = pane.getBoundingClientRect(), heading = 48;
  if (inner.top < outer.top + heading || inner.bottom > outer.bottom) pane.scrollTop += inner.top - outer.top - heading;
}

// Below FAR a picture's text is left out, and below LEGIBLE it is hard to read.
const FAR = 0.3, LEGIBLE = 0.7, READABLE = 0.8, NEAREST = 3, MARGIN = 24;

// A Picture is one layout of a graph, with a camera over it.
class Picture {
  constructor(holder, canvas) {
    Object.assign(this, { holder, canvas, svg: holder.firstElementChild, moved: false });
    const { width, height } = this.svg.viewBox.baseVal;
    this.bounds = { x: 0, y: 0, width, height };
    this.downward = this.svg.classList.contains("downward");
    this.arrows = all(this.svg, ".arrow");
    this.boxes = new Map(all(this.svg, ".box").map((node) => {
      const { e: x, f: y } = node.transform.baseVal[0].matrix, rect = node.querySelector("rect");
      return [node.dataset.action, { node, x, y, width: rect.width.baseVal.value, height: rect.height.baseVal.value }];
    }));
  }

  scaleToFit({ width, height }) {
    return Math.min((this.canvas.clientWidth - 2 * MARGIN) / width, (this.canvas.clientHeight - 2 * MARGIN) / height, 1.15);
  }

  // look puts the point (x, y) in the middle of the canvas.
  look(x, y, scale) {
    if (!this.canvas.clientWidth) return;
    this.x = clamp(x, 0, this.bounds.width);
    this.y = clamp(y, 0, this.bounds.height);
    this.scale = clamp(scale, Math.min(this.scaleToFit(this.bounds), 0.5), NEAREST);
    const width = this.canvas.clientWidth / this.scale, height = this.canvas.clientHeight / this.scale;
    this.seen = { x: this.x - width / 2, y: this.y - height / 2, width, height };
    this.svg.setAttribute("viewBox", Object.values(this.seen).join(" "));
    this.svg.classList.toggle("far", this.scale < FAR);
  }

  fit(area = this.bounds) {
    this.moved = area !== this.bounds;
    this.look(middleOf(area).x, middleOf(area).y, this.scaleToFit(area));
  }

  refresh() {
    if (this.moved && this.seen) this.look(this.x, this.y, this.scale);
    else this.open();
  }

  // open shows the whole if that can be read. Otherwise it shows what differs, or a loop, or else the beginning.
  open() {
    if (!this.canvas.clientWidth) return;
    if (this.whole || this.scaleToFit(this.bounds) >= LEGIBLE) return this.fit();
    const ends = (kinds) => all(this.svg, `.box:is(${kinds}), .arrow:is(${kinds})`).flatMap(({ dataset }) => dataset.action ?? [dataset.first, dataset.then]);
    const along = this.downward ? "y" : "x", [foremost] = [...this.boxes].reduce((best, next) => (next[1][along] < best[1][along] ? next : best));
    const ids = [ends(".added, .removed, .changed"), ends(".loop"), [foremost]].find((list) => list.length);
    const area = around(ids.map((id) => this.boxes.get(id))), scale = READABLE;
    const middle = middleOf(this.scaleToFit(area) >= scale ? area : this.boxes.get(ids[0]));
    // As little as can be of the view lies outside the picture.
    const within = (at, size, room) => (size <= room ? size / 2 : clamp(at, room / 2 - MARGIN, size - room / 2 + MARGIN));
    this.look(within(middle.x, this.bounds.width, this.canvas.clientWidth / scale), within(middle.y, this.bounds.height, this.canvas.clientHeight / scale), scale);
  }

  pan(dx, dy) {
    this.moved = true;
    this.look(this.x - dx / this.scale, this.y - dy / this.scale, this.scale);
  }

  // zoom keeps still the point that is (dx, dy) pixels from the middle.
  zoom(factor, dx = 0, dy = 0) {
    const before = this.scale;
    this.look(this.x, this.y, before * factor);
    this.pan(dx * (1 - this.scale / before), dy * (1 - this.scale / before));
  }

  sees({ x, y, width, height }) {
    const { seen } = this;
    return x >= seen.x && y >= seen.y && x + width <= seen.x + seen.width && y + height <= seen.y + seen.height;
  }

  // reveal brings an action into view at a legible size, with as much of the others as fits.
  reveal(id, others) {
    const box = this.boxes.get(id);
    if (!box || !this.canvas.clientWidth) return;
    const area = around([...others].map((other) => this.boxes.get(other)).filter(Boolean));
    const legible = this.scale >= LEGIBLE, fits = this.scaleToFit(area) >= LEGIBLE;
    if (legible && this.sees(fits ? area : box)) return;
    if (fits) return this.fit(area);
    this.moved = true;
    // The camera leans towards the others, but keeps the action well inside.
    const scale = Math.max(this.scale, READABLE), middle = middleOf(box), wanted = middleOf(area);
    const reachX = Math.max(0, 0.4 * this.canvas.clientWidth / scale - box.width / 2), reachY = 0.36 * this.canvas.clientHeight / scale;
    this.look(clamp(wanted.x, middle.x - reachX, middle.x + reachX), clamp(wanted.y, middle.y - reachY, middle.y + reachY), scale);
  }

  // nearest returns the candidate that lies closest to an action in the direction (dx, dy).
  nearest(id, candidates, dx, dy) {
    const from = this.boxes.get(id);
    let best, least = Infinity;
    for (const candidate of candidates) {
      const to = this.boxes.get(candidate);
      if (!to) continue;
      const x = middleOf(to).x - middleOf(from).x, y = to.y - from.y;
      const ahead = x * dx + y * dy, distance = ahead + 3 * Math.abs(x * dy + y * dx);
      if (ahead > 4 && distance < least) [best, least] = [candidate, distance];
    }
    return best;
  }
}

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

function around(boxes) {
  const x = Math.min(...boxes.map((box) => box.x)), y = Math.min(...boxes.map((box) => box.y));
  return {
    x, y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A Bench is a transition's decisions and graph. The list of actions is its data, and the pictures follow it.
class Bench {
  constructor(root) {
    const part = (name) => root.querySelector("." + name);
    Object.assign(this, { root, graph: part("graph"), canvas: part("canvas"), details: part("details"), side: part("side > div"), list: part("list") });
    Object.assign(this, { field: part("find"), found: part("found"), probes: part("probes"), lit: new Set(), matches: [] });
    this.actions = new Map(all(root, ".list [data-action]").map((row) => [row.dataset.action, {
      row, name: row.firstChild.lastChild.textContent, followers: [],
      sources: all(row, ".source").map((source) => source.textContent),
      awaited: all(row, ".awaited").map((link) => link.dataset.choose),
    }]));
    for (const [id, action] of this.actions) action.awaited.forEach((first) => this.actions.get(first).followers.push(id));
    this.pictures = all(root, ".canvas > div").map((holder) => new Picture(holder, this.canvas));

    root.addEventListener("click", (event) => this.clicked(event.target));
    root.addEventListener("keydown", (event) => this.pressed(event) && event.preventDefault());
    this.field.addEventListener("input", () => this.find());
    this.probes?.addEventListener("change", () => this.showProbes(this.probes.checked));
    if (this.canvas) this.watchCanvas();
    if (root.dataset.chosen) this.choose(root.dataset.chosen);
  }

  get picture() { return this.pictures.find((picture) => !picture.holder.hidden); }

  watchCanvas() {
    const { canvas } = this, tools = 220;
    this.graph.style.setProperty("--wanted", Math.max(...this.pictures.map((p) => p.bounds.height)) + tools + "px");
    new ResizeObserver(() => this.picture.refresh()).observe(canvas);
    let press;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button === 0) press = { x: event.clientX, y: event.clientY, box: event.target.closest(".box") };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
      if (!press || !isPrimary || (!press.dragged && Math.hypot(x - press.x, y - press.y) < 4)) return;
      this.picture.pan(x - press.x, y - press.y);
      press = { x, y, dragged: true };
      canvas.classList.add("dragged");
    });
    canvas.addEventListener("pointerup", () => {
      if (press && !press.dragged) this.choose(press.box?.dataset.action, this.picture.scale < LEGIBLE);
    });
    canvas.addEventListener("lostpointercapture", () => {
      press = undefined;
      canvas.classList.remove("dragged");
    });
    // Until the picture has been clicked, a plain wheel scrolls the page past it.
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey && document.activeElement !== canvas) return;
      event.preventDefault();
      const { x, y, width, height } = canvas.getBoundingClientRect();
      this.picture.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 200), event.clientX - x - width / 2, event.clientY - y - height / 2);
    }, { passive: false });
  }

  clicked(target) {
    const link = target.closest("[data-choose]"), command = target.closest("[data-do]");
    if (command) this.do(command.dataset.do);
    if (!link) return;
    const willVanish = this.details.contains(link);
    this.choose(link.dataset.choose);
    if (willVanish) this.details.querySelector(".name").focus({ preventScroll: true });
  }

  do(command) {
    const press = (name, down) => this.root.querySelector(`[data-do=${name}]`).setAttribute("aria-pressed", down);
    if (command === "in" || command === "out") this.picture.zoom(command === "in" ? 1.4 : 1 / 1.4);
    else if (command === "fit") this.picture.whole = true, this.picture.fit();
    else if (command === "expand") press("expand", this.root.classList.toggle("expanded"));
    else {
      press("list", this.graph.classList.toggle("listing", command === "list"));
      press("picture", command === "picture");
      this.reveal();
    }
  }

  // pressed handles a key, and reports whether it meant anything here.
  pressed({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
    const command = { "+": "in", "=": "in", "-": "out", 0: "fit" }[key];
    if (ctrlKey || metaKey || altKey) return false;
    if (key === "Escape") this.letGo();
    else if (target === this.field) return key === "Enter" && this.nextMatch(shiftKey ? -1 : 1);
    else if (target !== this.canvas) return false;
    else if (command) this.do(command);
    else if (!DIRECTIONS[key]) return false;
    else if (shiftKey) this.picture.pan(...DIRECTIONS[key].map((step) => -80 * step));
    else this.step(...DIRECTIONS[key]);
    return true;
  }

  letGo() {
    if (this.chosen) this.choose(undefined);
    else if (this.field.value) this.field.value = "", this.find();
    else if (this.root.classList.contains("expanded")) this.do("expand");
  }

  // step moves along an arrow if there is one that way, and otherwise to the nearest action.
  step(dx, dy) {
    const { picture, chosen } = this;
    if (!picture.boxes.has(chosen)) return this.choose([...this.actions.keys()].find((id) => picture.boxes.has(id)));
    const { awaited, followers } = this.actions.get(chosen), forward = picture.downward ? dy : dx;
    const linked = forward < 0 ? awaited : forward > 0 ? followers : [];
    this.choose(picture.nearest(chosen, linked, dx, dy) ?? picture.nearest(chosen, picture.boxes.keys(), dx, dy) ?? chosen);
  }

  choose(id, reveal = true) {
    this.chosen = id;
    this.lit = new Set(id ? [id] : []);
    for (const lit of this.lit) this.actions.get(lit).awaited.forEach((first) => this.lit.add(first));
    this.graph.classList.toggle("choosing", Boolean(id));
    for (const node of all(this.root, "[data-action]")) {
      node.classList.toggle("lit", this.lit.has(node.dataset.action));
      node.classList.toggle("chosen", node.dataset.action === id);
    }
    for (const decision of all(this.root, "[data-covers]")) {
      if (decision.classList.toggle("chosen", wordsOf(decision.dataset.covers).includes(id))) bringUp(decision, this.side);
    }
    for (const arrow of this.pictures.flatMap((picture) => picture.arrows)) {
      arrow.classList.toggle("lit", arrow.classList.contains("awaited") && this.lit.has(arrow.dataset.then));
    }
    this.details.replaceChildren(...(id ? this.describe(this.actions.get(id)) : []));
    if (id && reveal) this.reveal();
  }

  describe({ row, followers }) {
    const count = this.lit.size - 1;
    const total = element("span", "total", count ? `waits for ${count} action${count > 1 ? "s" : ""} in all` : "waits for nothing");
    const links = followers.flatMap((id) => {
      const link = element("button", "awaited", this.actions.get(id).name);
      link.dataset.choose = id;
      return [link, " "];
    });
    const copy = element("div", row.className, ...row.cloneNode(true).childNodes);
    return [total, copy, ...(links.length ? [element("p", "links", "before ", ...links)] : [])];
  }

  reveal() {
    if (!this.chosen) return;
    if (this.graph.classList.contains("listing")) return bringUp(this.actions.get(this.chosen).row, this.list);
    if (this.probes && !this.picture.boxes.has(this.chosen)) return this.showProbes(true);
    this.picture.refresh();
    this.picture.reveal(this.chosen, this.lit);
  }

  showProbes(shown) {
    this.probes.checked = shown;
    this.pictures.forEach(({ holder }) => (holder.hidden = holder.classList.contains("folded") === shown));
    this.picture.moved = false;
    this.picture.open();
    if (this.picture.boxes.has(this.chosen)) this.reveal();
  }

  find() {
    const words = wordsOf(this.field.value), caption = (id) => this.pictures.at(-1)?.boxes.get(id)?.node.textContent ?? "";
    const fits = (text) => words.length > 0 && hasAll(text, words);
    const named = [...this.actions].filter(([id, { name }]) => fits(`${name} ${caption(id)}`));
    // A constraint's id often has those of its resources in it, so constraints are searched only if no action fits.
    this.matches = (named.length ? named : [...this.actions].filter(([, { sources }]) => sources.some(fits))).map(([id]) => id);
    for (const arrow of this.pictures.flatMap((picture) => picture.arrows)) arrow.classList.toggle("match", !named.length && fits(arrow.textContent));
    // Folded probes come last, so that Enter does not unfold them needlessly.
    this.matches.sort((a, b) => Number(this.picture?.boxes.has(b) ?? 0) - Number(this.picture?.boxes.has(a) ?? 0));
    const matched = new Set(this.matches);
    this.choose(undefined);
    all(this.root, "[data-action]").forEach((node) => node.classList.toggle("match", matched.has(node.dataset.action)));
    this.graph.classList.toggle("searching", words.length > 0);
    this.found.value = !words.length ? "" : matched.size ? `${matched.size} found · Enter for the next` : "none found";
  }

  nextMatch(step) {
    const { matches } = this, at = matches.indexOf(this.chosen);
    if (!matches.length) return false;
    const next = (at < 0 && step < 0 ? matches.length - 1 : at + step + matches.length) % matches.length;
    this.found.value = `${next + 1} of ${matches.length}`;
    this.choose(matches[next]);
    return true;
  }
}

document.documentElement.classList.add("live");

// A page can have hundreds of transitions, most of them folded away: each is set up when it first shows.
const arrivals = new ResizeObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.contentRect.width > 0)) {
    arrivals.unobserve(target);
    new Bench(target);
  }
});
all(document, ".bench").forEach((bench) => arrivals.observe(bench));

// The slash goes to the search field that is most in view, wherever the focus is.
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[type=search]")) return;
  const seen = (bench) => Math.min(bench.getBoundingClientRect().bottom, innerHeight) - Math.max(bench.getBoundingClientRect().top, 0);
  const bench = event.target.closest(".bench") ?? all(document, ".bench").filter((b) => b.checkVisibility()).sort((a, b) => seen(b) - seen(a))[0];
  const field = bench?.querySelector(".find");
  if (field) field.focus(), field.select(), event.preventDefault();
});

// A failed test opens on its first difference, if that is out of view.
const difference = all(document, ".bench.differing, .scores.only-changed").find((part) => part.checkVisibility());
if (difference && !location.hash && difference.getBoundingClientRect().top > innerHeight / 2) {
  const step = difference.closest(".step");
  (step && difference.getBoundingClientRect().top - step.getBoundingClientRect().top < innerHeight / 2 ? step : difference).scrollIntoView();
}

for (const button of all(document, ".copy")) {
  button.addEventListener("click", async () => {
    const commands = button.closest(".copyable").querySelector("pre");
    // Where the browser refuses, the text is left selected for the keyboard.
    getSelection().selectAllChildren(commands);
    button.textContent = await navigator.clipboard?.writeText(commands.textContent + "\n").then(() => "Copied", () => undefined) ?? "Press Ctrl+C";
  });
}

for (const scores of all(document, ".scores")) {
  scores.addEventListener("click", ({ target }) => {
    const opener = target.closest("[aria-expanded]");
    if (opener) opener.setAttribute("aria-expanded", opener.closest("tr").classList.toggle("open"));
    if (target.type === "checkbox") scores.classList.toggle(target.value, target.checked);
  });
  scores.querySelector("[type=search]").addEventListener("input", ({ target }) => {
    const words = wordsOf(target.value);
    all(scores, "tbody tr").forEach((row) => (row.hidden = !hasAll(row.cells[0].textContent, words)));
  });
}

document.querySelector(".theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});

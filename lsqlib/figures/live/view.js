// Shows the pictures that Python draws, and reports the pointer and the keys. No mathematics here.
// It needs reporter.js and controls.js before it, and a host after it that calls mount.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const COLUMN_LETTERS = 26;
const FEWEST_LINES = 7; // enough for a warning

// The marks have a layer of their own, so that the scenery is not painted again.
const SHADOW = `<style>
  div { contain: paint; pointer-events: none }
  div > svg { display: block }
  div + div { position: absolute; inset: 0; contain: strict; will-change: transform }
</style><div role="img"></div><div aria-hidden="true"></div><slot></slot>`;

const percent = (share) => `${100 * share}%`;
const difference = (a, b) => [a[0] - b[0], a[1] - b[1]];

// Returns show(place). A grip with an area is a whole panel; any other is a ring.
function addGrip(figure, { label, area }, report) {
  const grip = add(figure, "div", {
    class: area ? "lsq-grip lsq-panel" : "lsq-grip lsq-ring",
    tabindex: 0,
    role: "application",
    "aria-label": `${label}. Drag, or use the arrow keys.`,
  });
  if (area) {
    const [left, top, width, height] = area.map(percent);
    Object.assign(grip.style, { left, top, width, height });
  }
  let place, anchor, box;
  const share = (event) => [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];

  grip.onpointerdown = (event) => {
    if (event.button) return;
    event.preventDefault(); // or a notebook takes the focus
    grip.setPointerCapture(event.pointerId);
    grip.focus({ preventScroll: true });
    box = figure.getBoundingClientRect();
    // A ring keeps its distance from the pointer, so that it does not jump when grabbed off centre.
    anchor = area ? share(event) : difference(share(event), place);
  };
  grip.onpointermove = (event) => {
    if (!anchor) return;
    const moved = difference(share(event), anchor);
    report(area ? { by: moved } : { to: moved });
    if (area) anchor = share(event);
  };
  grip.onlostpointercapture = () => (anchor = null);
  grip.onkeydown = (event) => {
    if (!ARROWS[event.key] || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    report({ keys: ARROWS[event.key].map((presses) => presses * (event.shiftKey ? 5 : 1)) });
  };
  return (at) => {
    place = at;
    if (at) Object.assign(grip.style, { left: percent(at[0]), top: percent(at[1]) });
  };
}

// A phrase of the readout ends at a colon, a wide gap or a new line, and keeps that ending.
const phrasesOf = (words) => words.split(/(?<= {3}|: )(?=\S)|(?<=\n)/);

// The lines to keep free in a narrow column. A long phrase takes two, and later readouts may be longer.
function linesFor(words) {
  const phrases = phrasesOf(words);
  const long = phrases.filter((phrase) => phrase.trim().length > COLUMN_LETTERS);
  return Math.max(FEWEST_LINES, phrases.length + long.length + 1);
}

// Returns show(words). Each phrase has an element, so that a narrow column can give it a line.
// The elements are kept, because adding one makes a notebook check its styles.
function addReadout(parent) {
  const readout = add(parent, "div", { class: "lsq-readout", role: "status" });
  const texts = [];
  return (words) => {
    const phrases = phrasesOf(words);
    while (texts.length < phrases.length) texts.push(add(readout, "span").appendChild(new Text()));
    texts.forEach((text, i) => {
      const phrase = phrases[i] ?? "";
      if (text.data !== phrase) text.data = phrase;
    });
  };
}

// Frames often arrive in pairs, and a screen would show only the second. So the second waits until the first
// has been painted. Only the latest one waits, so there is never a backlog.
function onePerPaint(draw) {
  let unpainted = false;
  let waiting = null;
  function show(frame) {
    waiting = unpainted ? frame : null;
    if (unpainted) return;
    draw(frame);
    unpainted = true;
    requestAnimationFrame(() => setTimeout(painted));
  }
  function painted() {
    unpainted = false;
    if (waiting) show(waiting);
  }
  return show;
}

// In a notebook, an arrow would move to another cell and an x would cut this one. Chords are still its own.
function keepPlainKeys(event) {
  const chord = event.ctrlKey || event.altKey || event.metaKey || (event.shiftKey && event.key === "Enter");
  if (!chord && event.key !== "Escape") event.stopPropagation();
}

// Builds one figure in `parent`, and returns show(frame). `fixed` is Live.layout() with its scenery.
// The host gives send(message), and the words to show if Python falls silent.
function mount(parent, fixed, send, silence) {
  const { report, answered, isIdle } = reporter(send, () => (problem.textContent = silence));
  const live = add(parent, "div", { class: "lsq-live" });
  live.onkeydown = keepPlainKeys;
  const parts = add(live, "div", { class: "lsq-parts" });
  const controls = addControls(parts, fixed.controls, report);
  const figure = add(parts, "div", { class: "lsq-figure" });
  const words = add(parts, "div", { class: "lsq-words" });
  const showReadout = addReadout(words);
  const problem = add(words, "div", { class: "lsq-problem", role: "alert" });
  const grips = fixed.grips.map((description, grip) =>
    addGrip(figure, description, (message) => report({ grip, ...message })),
  );

  const root = figure.attachShadow({ mode: "open" });
  root.innerHTML = SHADOW;
  const [scenery, marks] = root.querySelectorAll("div");
  scenery.innerHTML = fixed.scenery;
  scenery.setAttribute("aria-label", fixed.description);
  const { width, height } = scenery.querySelector("svg").viewBox.baseVal;
  live.style.setProperty("--lsq-shape", width / height);

  const draw = onePerPaint((frame) => {
    marks.innerHTML = frame.svg;
    showReadout(frame.readout);
    if (problem.textContent !== frame.problem) problem.textContent = frame.problem;
    grips.forEach((showGrip, i) => showGrip(frame.rings[i]));
    controls.forEach((showControl, i) => showControl(frame.controls[i], isIdle()));
  });
  let first = true;
  return function show(frame) {
    // The first readout decides how much room they all get.
    if (first) live.style.setProperty("--lsq-lines", linesFor(frame.readout));
    first = false;
    answered(frame);
    draw(frame);
  };
}

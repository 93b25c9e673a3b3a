// Shows the pictures that Python draws, and reports the pointer and the arrow keys. No maths here.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const PATIENCE_MS = 3000;
const NO_ANSWER =
  "Python is not answering. If no cell is running, choose Kernel > Restart Kernel and Run All Cells.";
const SHADOW = `<style>
  div { contain: paint; pointer-events: none }
  div > svg { display: block }
  div + div { position: absolute; inset: 0; contain: strict; will-change: transform }
</style><div role="img"></div><div aria-hidden="true"></div><slot></slot>`;

const now = () => performance.timeOrigin + performance.now();
const percent = (share) => `${100 * share}%`;

function add(parent, className, attributes = {}) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Waiting for each picture before reporting again would tie the frame rate to the network's delay, and
// reporting everything would queue. So a round trip's worth of reports may be under way, never more
// often than Python can draw; meanwhile newer reports merge into the one that waits.
function reporter(model, onSilence) {
  const waiting = [];
  let underWay = [], quickestTrip = Infinity, lastSent = 0, lastNudge = 0, pause, alarm;

  // The server's socket holds a picture back, for up to 40 ms, until the browser acknowledges the
  // message before it (Nagle's algorithm). Anything sent carries that acknowledgement, so send a blank.
  function nudge() {
    if (now() < Math.max(lastSent, lastNudge) + 12) return;
    lastNudge = now();
    model.send({});
  }

  function flush() {
    clearTimeout(pause);
    const gap = Math.max(15, 1.5 * model.get("frame").ms);
    const allowed = 2 + Math.min(6, Math.ceil(quickestTrip / 20));
    if (!waiting.length || underWay.length >= allowed) {
      if (underWay.length && now() < lastSent + 60) pause = setTimeout(() => (nudge(), flush()), 18);
      return;
    }
    if (now() < lastSent + gap) return void (pause = setTimeout(flush, lastSent + gap - now()));
    if (!underWay.length) alarm = setTimeout(onSilence, PATIENCE_MS);
    underWay.push((lastSent = now()));
    model.send({ ...waiting.shift(), stamp: lastSent });
    flush();
  }

  return {
    nudge,
    report(grip, kind, [x, y] = []) {
      const last = waiting.at(-1);
      if (!kind) waiting.push({});
      else if (last?.grip !== grip || !last[kind]) waiting.push({ grip, [kind]: [x, y] });
      else last[kind] = kind === "to" ? [x, y] : [last[kind][0] + x, last[kind][1] + y];
      flush();
    },
    answered(stamp) {
      if (underWay.includes(stamp)) quickestTrip = Math.min(quickestTrip, now() - stamp);
      underWay = underWay.filter((sent) => sent > stamp);
      clearTimeout(alarm);
      if (underWay.length) alarm = setTimeout(onSilence, PATIENCE_MS);
      flush();
    },
  };
}

function addGrip(host, { name, panel }, index, report, ringAt) {
  const grip = add(host, panel ? "lsq-grip lsq-panel" : "lsq-grip lsq-ring", {
    tabindex: 0,
    role: "application",
    "aria-label": `${name}. Drag, or use the arrow keys.`,
  });
  if (panel) ["left", "bottom", "width", "height"].forEach((side, i) => (grip.style[side] = percent(panel[i])));

  let anchor = null, box;
  const share = (event) => [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  grip.onpointerdown = (event) => {
    if (event.button) return;
    event.preventDefault(); // or JupyterLab takes the focus
    grip.setPointerCapture(event.pointerId);
    grip.focus({ preventScroll: true });
    box = host.getBoundingClientRect();
    // A ring keeps its distance from the pointer, so that it does not jump when grabbed off centre.
    anchor = share(event).map((at, i) => (panel ? at : at - ringAt()[i]));
  };
  grip.onpointermove = (event) => {
    if (!anchor) return;
    report(index, panel ? "by" : "to", share(event).map((at, i) => at - anchor[i]));
    if (panel) anchor = share(event);
  };
  grip.onlostpointercapture = () => (anchor = null);
  grip.onkeydown = (event) => {
    if (!ARROWS[event.key] || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab moves to another cell. Every other key is its own.
    report(index, "keys", ARROWS[event.key].map((presses) => presses * (event.shiftKey ? 5 : 1)));
  };
  return grip;
}

function render({ model, el }) {
  const scenery = model.get("scenery");
  const host = add(el, "lsq-figure");
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = SHADOW;
  const [back, front] = root.querySelectorAll("div");
  back.innerHTML = scenery.svg;
  back.setAttribute("aria-label", scenery.description);
  const problem = add(host, "lsq-problem", { role: "alert" });
  const words = add(el, "lsq-readout", { role: "status" }).appendChild(new Text());

  const { report, answered, nudge } = reporter(model, () => (problem.textContent = NO_ANSWER));
  const grips = scenery.grips.map((grip, i) => addGrip(host, grip, i, report, () => model.get("frame").rings[i]));

  let lastShown = 0;
  function show() {
    const frame = model.get("frame");
    front.innerHTML = frame.svg;
    words.data = frame.readout;
    if (problem.textContent !== frame.problem) problem.textContent = frame.problem;
    frame.rings.forEach((at, i) => at && Object.assign(grips[i].style, { left: percent(at[0]), bottom: percent(at[1]) }));
    lastShown = now();
    answered(frame.stamp);
  }
  model.on("change:frame", show);
  show();

  // A stock control says nothing when its kernel has gone, so ask Python if one brings no new picture.
  const expectPicture = (_, touched = now()) => setTimeout(() => lastShown < touched && report(), 1000);
  const removed = new AbortController();
  const onControls = (kind, react) =>
    document.addEventListener(
      kind,
      (event) => event.target.closest?.(".lsq-controls")?.parentElement.contains(host) && react(event),
      { capture: true, signal: removed.signal },
    );
  onControls("pointerdown", expectPicture);
  onControls("keydown", expectPicture);
  onControls("pointermove", (event) => event.buttons && nudge());
  return () => removed.abort();
}

export default { render };

// Runs in the page. Every time is taken just after the browser has painted the new picture.

window.roundTrip = 0;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

// Half the round trip is added to each direction of the kernel's socket.
window.WebSocket = class extends WebSocket {
  send(data) {
    roundTrip ? setTimeout(() => super.send(data), roundTrip / 2) : super.send(data);
  }
  set onmessage(handle) {
    super.onmessage = handle && ((event) => (roundTrip ? setTimeout(handle, roundTrip / 2, event) : handle(event)));
  }
};

// Scrolls to something in a cell, and makes it the `box` that is timed.
window.bringIntoView = async (cell, selector) => {
  await nb.content.scrollToItem(cell, "center").catch(() => 0);
  while (!(window.box = nb.content.widgets[cell].node.querySelector(selector))) await sleep(100);
  await sleep(500);
  box.scrollIntoView({ block: "center" });
  await sleep(1000);
};
window.parts = (selector) => [...box.querySelectorAll(selector)];

// Where the real mouse must be held down to drag a ring or a 3-D view. A slider needs no holding.
window.holdingPlace = (grip) => {
  const { x, y } = grip.getBoundingClientRect();
  return grip.matches(".lsq-grip") ? [x + 22, y + 22] : null;
};

// Returns a function whose value changes with each new picture in `box`.
function watch(box) {
  const root = box.querySelector(".lsq-figure")?.shadowRoot;
  if (root) {
    let count = 0;
    new MutationObserver(() => count++).observe(root, { childList: true, subtree: true });
    return () => count;
  }
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  let last;
  return () => {
    const picture = box.querySelector("canvas") ?? box.querySelector("img");
    if (picture && (picture.naturalWidth ?? picture.width) && picture.complete !== false) {
      pixel.drawImage(picture, 2, 2, 1, 1, 0, 0, 1, 1);
      last = pixel.getImageData(0, 0, 1, 1).data[0];
    }
    return box.querySelector(".shown")?.textContent ?? last;
  };
}

const painted = (shown) =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const value = shown(), channel = new MessageChannel();
      channel.port1.onmessage = () => done(value);
      channel.port2.postMessage(0);
    }),
  );

// The next value: a sixteenth of the range on, or one stop, wrapping round at the end.
function next(value, min, max, step) {
  const stops = Math.round((max - min) / step) + 1;
  return min + step * ((Math.round((value - min) / step) + Math.ceil(stops / 16)) % stops);
}

// A function that moves the slider in `control`, whether ours or a stock one. None if it holds no slider.
function stepper(control) {
  const ours = control.querySelector("[type=range]"), stock = control.querySelector(".noUi-target")?.noUiSlider;
  if (stock) return () => stock.set(next(stock.get(true), stock.options.range.min, stock.options.range.max, stock.options.step));
  if (!ours) return null;
  return () => {
    ours.value = next(ours.valueAsNumber, Number(ours.min), Number(ours.max), Number(ours.step));
    ours.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

// Moves a slider across its range, or presses a button, `count` times. Returns each wait in ms.
window.timeControl = async (box, control, count) => {
  const shown = watch(box), waits = [];
  const slide = stepper(control);
  for (let i = 0; i < count; i++) {
    const before = await painted(shown);
    await sleep(45 + 17 * Math.random()); // so that the phase of the screen's refresh is random
    const began = performance.now();
    if (slide) slide();
    else (control.querySelector("label:has(:checked) + label") ?? control.querySelector("label") ?? control).click();
    while ((await painted(shown)) === before) if (performance.now() - began > 10000) throw Error("no new picture");
    waits.push(performance.now() - began);
  }
  return waits;
};

// Swings a slider, or a ring on which the real mouse is held down, at 60 Hz for `seconds`.
window.timeDrag = async (box, grip, seconds) => {
  const shown = watch(box), { x, y, width, height } = grip.getBoundingClientRect();
  const slide = stepper(grip);
  const began = performance.now(), moves = 60 * seconds, stopped = began + 1000 * seconds, times = [];
  for (let i = 1; i <= moves; i++) {
    const at = { clientX: x + width / 2 + 50 * Math.sin(i / 8), clientY: y + height / 2 + 50 * Math.sin(i / 6) };
    setTimeout(() => {
      if (slide) slide(); // a new value every time, even on a slider with few stops
      else grip.dispatchEvent(new PointerEvent("pointermove", { ...at, buttons: 1, bubbles: true }));
    }, (1000 * i) / 60);
  }
  for (let last = shown(); performance.now() < Math.max(stopped, times.at(-1) ?? 0) + 250 + roundTrip; ) {
    const now = await painted(shown);
    if (now !== last) times.push(performance.now());
    last = now;
  }
  const rate = (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
  return { rate, settle: times.at(-1) - stopped, slider: Boolean(slide) };
};

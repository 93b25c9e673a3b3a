// Decides when the reader's movements are sent to Python.
//
// Waiting for each picture before reporting again would tie the frame rate to the network's delay, and
// reporting everything would queue. So a round trip's worth of reports may be under way, never more
// often than Python can draw; meanwhile newer reports merge into the one that waits.

const PATIENCE_MS = 3000;
const SCREEN_FRAME_MS = 16;
const LEAST_GAP_MS = 12;
const SPARE_REPORTS = 2; // beyond a round trip's worth, for a delay that wobbles
const MOST_UNDER_WAY = 8;

const now = () => performance.timeOrigin + performance.now();
const sum = (a, b) => [a[0] + b[0], a[1] + b[1]];

// The one report that does the work of both, if there is one. Presses of a button never merge.
function merged(older, newer) {
  if (!older || older.grip !== newer.grip || older.control !== newer.control) return null;
  for (const kind of ["to", "value"]) {
    if (kind in older && kind in newer) return newer;
  }
  for (const kind of ["by", "keys"]) {
    if (kind in older && kind in newer) return { ...newer, [kind]: sum(older[kind], newer[kind]) };
  }
  return null;
}

function reporter(send, onSilence) {
  const waiting = [];
  let underWay = []; // the stamps of the reports not yet answered
  let sentAlone; // the stamp of the latest report that had none before it to wait for
  let roundTrip = Infinity;
  let drawingMs = 0;
  let lastSent = 0;
  let pause, alarm;

  function flush() {
    clearTimeout(pause);
    const allowed = Math.min(MOST_UNDER_WAY, SPARE_REPORTS + Math.ceil(roundTrip / SCREEN_FRAME_MS));
    if (!waiting.length || underWay.length >= allowed) return;
    const wait = lastSent + Math.max(LEAST_GAP_MS, 1.5 * drawingMs) - now();
    if (wait > 0) {
      pause = setTimeout(flush, wait);
      return;
    }
    lastSent = now();
    if (!underWay.length) {
      sentAlone = lastSent;
      alarm = setTimeout(onSilence, PATIENCE_MS);
    }
    underWay.push(lastSent);
    send({ ...waiting.shift(), stamp: lastSent });
    flush();
  }

  return {
    isIdle: () => !waiting.length && !underWay.length,
    report(message) {
      const both = merged(waiting.at(-1), message);
      if (both) waiting.pop();
      waiting.push(both ?? message);
      flush();
    },
    answered({ stamp, ms }) {
      if (underWay.includes(stamp)) {
        if (stamp === sentAlone) roundTrip = Infinity; // a network changes, so each gesture learns it anew
        roundTrip = Math.min(roundTrip, now() - stamp); // the least, as time spent queueing must not count
      }
      underWay = underWay.filter((sent) => sent > stamp);
      drawingMs = ms;
      clearTimeout(alarm);
      if (underWay.length) alarm = setTimeout(onSilence, PATIENCE_MS);
      flush();
    },
  };
}

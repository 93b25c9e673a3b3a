// The Jupyter host: it carries messages between the view and jupyter.py.

const SILENCE = "Python is not answering. If no cell is running, choose Kernel ▸ Restart Kernel and Run All Cells.";
const NUDGES_MS = [20, 45];
const NARROW_WINDOW = 1000; // pixels

// On a tablet, JupyterLab's file list takes a third of the width, and labels become too small to read.
// So the first figure presses its tab. A reader who brings the list back keeps it.
function putFileListAway() {
  if (innerWidth >= NARROW_WINDOW || document.body.dataset.lsqMadeRoom) return;
  document.body.dataset.lsqMadeRoom = "yes";
  const tab = document.querySelector('.jp-SideBar .lm-mod-current[data-id="filebrowser"]');
  if (!tab) return;
  const { x, y, width, height } = tab.getBoundingClientRect();
  const press = { bubbles: true, clientX: x + width / 2, clientY: y + height / 2 };
  tab.dispatchEvent(new PointerEvent("pointerdown", press));
  tab.dispatchEvent(new PointerEvent("pointerup", press));
}

function render({ model, el }) {
  putFileListAway();

  // The server's socket holds a picture back, for up to 40 ms, until the browser acknowledges the message
  // before it (Nagle's algorithm). Anything sent carries that acknowledgement, so blanks follow a report.
  let nudges = [];
  let lastStamp;
  function send(message) {
    model.send(message);
    lastStamp = message.stamp;
    nudges.forEach(clearTimeout);
    nudges = NUDGES_MS.map((ms) => setTimeout(() => model.get("frame").stamp < lastStamp && model.send({}), ms));
  }

  const show = mount(el, model.get("fixed"), send, SILENCE);
  model.on("change:frame", () => show(model.get("frame")));
  show(model.get("frame"));
}

export default { render };

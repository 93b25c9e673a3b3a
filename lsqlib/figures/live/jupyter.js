// The Jupyter host: it carries messages between the view and jupyter.py.

const SILENCE = "Python is not answering. If no cell is running, choose Kernel ▸ Restart Kernel and Run All Cells.";
const NUDGES_MS = [20, 45];

function render({ model, el }) {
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

// A file button that measures the file first: Jupyter drops a message near 10 MB without a word.
function addFileButton(model, el) {
  const input = el.appendChild(document.createElement("input"));
  input.type = "file";
  input.setAttribute("aria-label", "Upload a table");
  input.onclick = () => (input.value = ""); // so that a corrected file of the same name counts as a change
  // "choose" comes from "Read it again": only a fresh choice shows the file as it is now.
  model.on("msg:custom", (order) => (order === "choose" ? input.click() : (input.value = "")));
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const buffers = file.size <= model.get("limit") ? [await file.arrayBuffer()] : [];
    model.send({ name: file.name, size: file.size }, undefined, buffers);
  };
}

// The form's stock text boxes keep every key from JupyterLab, so Ctrl+S in one would save nothing.
function passOnSave(event, el) {
  const form = event.target.closest?.(".widget-text")?.closest(".lsq-workbench");
  if (!form?.contains(el) || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.dispatchEvent(new KeyboardEvent("keydown", event));
}

function render({ model, el }) {
  addFileButton(model, el);
  const removed = new AbortController();
  document.addEventListener("keydown", (event) => passOnSave(event, el), { capture: true, signal: removed.signal });
  return () => removed.abort();
}

export default { render };

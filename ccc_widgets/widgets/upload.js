// Each piece is far below the server's 10 MB message limit, and waits for the kernel's receipt.
const PIECE = 2 ** 21;
const SLOW = 20_000;

function render({ model, el }) {
  const zone = document.createElement("label");
  zone.className = "ccc-text ccc-drop";
  const input = document.createElement("input");
  input.type = "file";
  input.setAttribute("aria-label", "Choose a table file");
  const status = document.createElement("span");
  status.setAttribute("role", "status");
  zone.append(input, status);
  const pasted = document.createElement("textarea");
  pasted.className = "ccc-text";
  pasted.placeholder = "Or paste a table here";
  pasted.setAttribute("aria-label", "Paste a table");
  const use = document.createElement("button");
  use.className = "jupyter-widgets jupyter-button widget-button";
  use.textContent = "Use this text";
  el.classList.add("ccc-upload");
  el.append(zone, pasted, use);

  const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;
  const say = (text, bad = false) => {
    status.textContent = text;
    zone.classList.toggle("ccc-bad", bad);
  };
  say(`Choose or drop a file: CSV, text or xlsx, up to ${megabytes(model.get("limit"))}`);

  let awaited = null;
  model.on("msg:custom", (reply) => reply.id === awaited?.id && awaited.resolve(reply));

  async function send(file) {
    if (file.size > model.get("limit")) {
      const limit = megabytes(model.get("limit"));
      say(`${file.name} was not read: it has ${megabytes(file.size)}, and the limit is ${limit}.`, true);
      return;
    }
    const mine = (awaited = { id: Math.random().toString(36) });
    let start = 0;
    do {
      const last = start + PIECE >= file.size;
      say(last ? `Reading ${file.name}…` : `Sending ${file.name}: ${Math.floor((100 * start) / file.size)}%`);
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      if (awaited !== mine) return; // Another file has been chosen since.
      const slow = setTimeout(() => {
        if (awaited === mine) say(`${file.name} is still waiting for the kernel. Is it running?`, true);
      }, SLOW);
      const reply = await new Promise((resolve) => {
        mine.resolve = resolve;
        model.send({ id: mine.id, name: file.name, size: file.size, start }, undefined, [piece]);
      });
      clearTimeout(slow);
      if (reply.error) throw new Error(reply.error);
      start += PIECE;
    } while (start < file.size);
    say(`${file.name} arrived. Choose or drop another file to replace it.`);
  }

  const take = (files) => {
    if (files.length > 1) say("Nothing was read: drop one file at a time.", true);
    else if (files.length) send(files[0]).catch((error) => say(`${files[0].name} was not read. ${error.message}`, true));
  };
  input.addEventListener("change", () => {
    take([...input.files]);
    input.value = ""; // So that the same file can be chosen again after it has been edited.
  });
  const takeText = (text) => text.trim() && take([new File([text], "Pasted text")]);
  use.addEventListener("click", () => takeText(pasted.value));
  pasted.addEventListener("paste", (event) => {
    // A paste is a whole table. A long one would freeze the box, so it is not put there.
    const text = event.clipboardData.getData("text");
    event.preventDefault();
    pasted.value = text.length < 100_000 ? text : "";
    takeText(text);
  });
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

export default { render };

// Only the page that asked saves the file, and a reload asks for nothing.
function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.textContent = model.get("description");
  const status = document.createElement("span");
  status.className = "ccc-text";
  status.setAttribute("role", "status");
  el.append(button, status);

  let id = null;
  let pieces = [];
  button.addEventListener("click", () => {
    [id, pieces] = [Math.random().toString(36), []];
    status.textContent = " Preparing…";
    model.send({ id });
  });
  model.on("msg:custom", (message, buffers) => {
    if (message.id !== id) return;
    pieces.push(...(buffers ?? []));
    if (!message.name && !message.error) return;
    status.textContent = message.error ? ` ${message.error}` : "";
    if (message.name) {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob(pieces));
      link.download = message.name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }
    [id, pieces] = [null, []];
  });
}

export default { render };

// JupyterLab takes keys pressed on a menu, list or slider for its own shortcuts: "x" would cut the
// cell and an arrow would leave it. This attribute makes it pass them by.
function claimKeys({ target }) {
  if (target.closest?.(".ccc") && target.matches("select, button, input, .noUi-handle, [role=tab]")) {
    target.setAttribute("data-lm-suppress-shortcuts", "true");
  }
}

function initialize() {
  document.addEventListener("focusin", claimKeys);
  return () => document.removeEventListener("focusin", claimKeys);
}

export default { initialize, render() {} };

// The ways that a file reaches the solver page: the camera, a chooser, a drop and a paste.

export function watchForFiles(take) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-chooses]");
    if (button) document.getElementById(button.dataset.chooses).click();
  });
  for (const input of document.querySelectorAll("#picture [type=file]")) {
    input.addEventListener("change", () => {
      if (input.files[0]) take(input.files[0]);
      input.value = ""; // So that the same file can be chosen again.
    });
  }

  document.addEventListener("paste", (event) => {
    const { files } = event.clipboardData;
    // A spreadsheet copies a picture of its cells along with their text.
    if (!files.length || /[\t\n]/.test(event.clipboardData.getData("text/plain"))) return;
    event.preventDefault();
    take(files[0]);
  });

  const sign = document.getElementById("drop-sign");
  let hiding;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    sign.hidden = false;
    // No event says for certain that a drag has left, but this one repeats while it stays.
    clearTimeout(hiding);
    hiding = setTimeout(() => (sign.hidden = true), 600);
  });
  document.addEventListener("drop", (event) => {
    sign.hidden = true;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

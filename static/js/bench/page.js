// The setter's bench: an editor whose sketch is saved, looked over, and finished on request.

import { gettext } from "../core/words.js";
import { toast } from "../site/toast.js";
import { Feedback } from "./feedback.js";
import { Finisher } from "./finisher.js";
import { Saver, sendWaiting } from "./saver.js";
import { SketchEditor } from "./sketch-editor.js";

const SIGNS = {
  saved: gettext("Saved"),
  copied: gettext("Saved"),
  waiting: gettext("Kept on this device"),
  unkept: gettext("Not saved yet"),
};

const root = document.getElementById("editor");
const showAddress = (key) => history.replaceState(null, "", `/set/${key}/`);

function open() {
  const editor = new SketchEditor(root, root.dataset.key, onEdit);
  const saver = new Saver(root.dataset.key, root.dataset.stamp, showSign);
  const feedback = new Feedback(document.getElementById("feedback"), editor, showState);
  const finisher = new Finisher(document.getElementById("wishes"), document.getElementById("search"), editor, () => feedback.showScene());

  function onEdit() {
    finisher.stop();
    saver.save(editor.draft.committed);
    feedback.ask();
  }

  function showSign(sign) {
    if (sign === "saving" || sign === "copied") showAddress(saver.key);
    if (sign === "copied") toast(gettext("This draft was changed somewhere else, so yours is saved as a copy."));
    if (SIGNS[sign]) document.getElementById("draft-sign").textContent = SIGNS[sign];
  }

  function showState(state) {
    const isDone = state === "sound" || state === "too-hard";
    document.getElementById("try").disabled = !isDone;
    document.getElementById("publish").disabled = state !== "sound";
    document.getElementById("finish").textContent = editor.draft.drawing.hasAdditions ? gettext("Give me another") : gettext("Finish it for me");
  }

  root.inert = false;
  feedback.ask();
}

// If this draft's last strokes had not arrived, the page was drawn without them.
const savedUnder = (await sendWaiting()).get(root.dataset.key);
if (savedUnder) location.replace(`/set/${savedUnder}/`);
else open();

// The Markdown editor's live preview, and its buttons for pictures and directives.

const editor = document.querySelector(".editor");
const text = editor?.querySelector("textarea");
const frame = editor?.querySelector("iframe");
const byId = (id) => document.getElementById(id);
let waiting, latest, uploading;

async function preview() {
  const asked = (latest = fetch(editor.dataset.preview, { method: "POST", body: new FormData(text.form) }));
  const response = await asked.catch(() => null);
  const html = response?.ok && !response.redirected && (await response.text());
  if (asked !== latest) return;
  const shown = frame.contentDocument.querySelector("main");
  if (!html) frame.srcdoc = editor.dataset.sayNoPreview;
  // Once there is a page, only its text is replaced, so that it stays scrolled to the same place.
  else if (shown) shown.replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  else frame.srcdoc = html;
}

function insert(block) {
  text.setRangeText(`\n\n${block}\n\n`, text.selectionStart, text.selectionEnd, "end");
  text.focus();
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

async function upload() {
  if (uploading || !byId("picture").open) return;
  const { signal } = (uploading = new AbortController());
  const body = new FormData();
  body.set("csrfmiddlewaretoken", text.form.elements.csrfmiddlewaretoken.value);
  body.set("upload", byId("picture-file").files[0] ?? "");
  body.set("alt", byId("picture-alt").value);
  const answer = await fetch(editor.dataset.upload, { method: "POST", body, signal })
    .then((response) => response.json())
    .catch(() => ({ error: editor.dataset.sayNoUpload }));
  uploading = null;
  if (signal.aborted) return;
  byId("picture-error").textContent = answer.error ?? "";
  if (answer.error) return;
  byId("picture").close();
  byId("picture-file").value = byId("picture-alt").value = "";
  insert(answer.markdown);
}

if (editor) {
  text.form.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(preview, 300);
  });
  // A link or a button in the preview would lead away from it.
  frame.addEventListener("load", () =>
    frame.contentDocument.addEventListener("click", (event) => event.target.closest("a, button") && event.preventDefault()),
  );
  byId("picture-open").addEventListener("click", () => byId("picture").showModal());
  byId("picture-cancel").addEventListener("click", () => byId("picture").close());
  byId("picture").addEventListener("close", () => uploading?.abort());
  byId("picture-add").addEventListener("click", upload);
  byId("picture-alt").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // the dialog is inside the page's form, which Enter would save
    upload();
  });
  byId("insert").addEventListener("change", ({ target }) => {
    insert(target.value);
    target.value = "";
  });
  preview();
}

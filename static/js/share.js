// The invitation's button: a phone's own share sheet, or else the clipboard.

const hasShareSheet = navigator.share && matchMedia("(pointer: coarse)").matches;

function label() {
  const button = document.getElementById("share");
  if (button) button.textContent = hasShareSheet ? "Share the link" : "Copy the link";
}

document.addEventListener("click", async ({ target }) => {
  const url = target.dataset.share;
  if (!url) return;
  if (hasShareSheet) return navigator.share({ title: document.title, url }).catch(() => {});
  try {
    await navigator.clipboard.writeText(url);
    target.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(target.closest("#invitation").querySelector("a"));
    target.textContent = "Now copy the selected link";
  }
  setTimeout(label, 2500);
});
label();

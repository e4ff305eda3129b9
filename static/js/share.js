// The invitation's button: a phone's own share sheet, or else the clipboard.

const hasShareSheet = navigator.share && matchMedia("(pointer: coarse)").matches;

function label() {
  const button = document.getElementById("share");
  if (button) button.textContent = hasShareSheet ? button.dataset.sayShare : button.dataset.sayCopy;
}

document.addEventListener("click", async ({ target }) => {
  const url = target.dataset.share;
  if (!url) return;
  if (hasShareSheet) return navigator.share({ title: document.title, url }).catch(() => {});
  try {
    await navigator.clipboard.writeText(url);
    target.textContent = target.dataset.sayCopied;
  } catch {
    getSelection().selectAllChildren(target.closest("#invitation").querySelector("a"));
    target.textContent = target.dataset.saySelected;
  }
  setTimeout(label, 2500);
});
label();

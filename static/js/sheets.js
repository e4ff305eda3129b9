// Opens and closes sheets. They are not modal, so that a notice can show above one and a push can't unsettle it.
// It runs before the first paint, or on a slow line an early tap would do nothing.
//
// Their buttons belong to the form `sheets`, which is there only without JavaScript. It then loads the page again
// with the sheet as its target, and the page leaves off refreshing itself.

const openSheet = () => document.querySelector(".sheet[open]");

function showSheet(sheet) {
  if (sheet === openSheet()) return;
  openSheet()?.close();
  sheet?.dispatchEvent(new Event("sheet:opening", { bubbles: true }));
  sheet?.show();
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[form=sheets]");
    // A tap beside a sheet closes it, and presses nothing. A key may still press what has the focus.
    if (openSheet() && event.detail && !openSheet().contains(event.target)) {
      event.preventDefault();
      showSheet(null);
    } else if (button) showSheet(button.value ? document.getElementById(button.value) : null);
  },
  { capture: true },
);
document.addEventListener("sheet:wanted", ({ target }) => showSheet(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && showSheet(null));

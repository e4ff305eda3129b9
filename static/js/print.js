// A print sheet's button.

document.getElementById("print").addEventListener("click", () => print());

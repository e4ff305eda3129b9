// One game's sheets in this browser, which of them is open, and the steps that can be undone.
//
// Every tab shares it, so each change starts from what is stored and touches one sheet. It is stored as
// {open, sheets: {id: {written, changed}}, undo: [step], redo: [step]}. `written` is the query of a pad's link,
// and a step is {id, sheet, open, box}: what to put back, and the box that was being typed in.

const MOST_STEPS = 100;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Notebook {
  state = { open: null, sheets: {}, undo: [], redo: [] };
  saved = true; // once storage has refused a change, this tab's copy is the newer one

  constructor(game) {
    this.key = `pads:${game}`;
    this.change(() => {}); // to learn at once whether it can be saved
  }

  read() {
    try {
      const stored = this.saved && JSON.parse(localStorage.getItem(this.key));
      if (stored?.sheets) this.state = stored;
    } catch {
      // Storage is blocked, which the next change finds out.
    }
    return this.state;
  }

  change(edit) {
    edit(this.read());
    try {
      localStorage.setItem(this.key, JSON.stringify(this.state));
      this.saved = true;
    } catch {
      this.saved = false;
    }
  }

  has(id) {
    return Object.hasOwn(this.state.sheets, id);
  }

  newestFirst() {
    return Object.entries(this.state.sheets).sort(([, one], [, other]) => other.changed - one.changed);
  }

  open(id) {
    this.change((state) => (state.open = id));
  }

  // Carries out a step, and gives the step that would reverse it.
  take({ id, sheet, open, box }) {
    const { sheets } = this.state;
    const reverse = { id, sheet: sheets[id], open: this.state.open, box };
    if (sheet) sheets[id] = sheet;
    else delete sheets[id];
    this.state.open = this.has(open) ? open : (this.newestFirst()[0]?.[0] ?? null);
    return reverse;
  }

  // Keys that go on in the same box are undone together.
  write(id, written, { box, goingOn } = {}) {
    this.change((state) => {
      const reverse = this.take({ id, sheet: { written, changed: Date.now() }, open: id, box });
      const last = state.undo.at(-1);
      if (!(goingOn && last?.id === id && last.box === box)) this.remember(reverse);
      state.redo = [];
    });
  }

  remove(id) {
    this.change((state) => {
      this.remember(this.take({ id, open: state.open }));
      state.redo = [];
    });
  }

  remember(step) {
    this.state.undo = [...this.state.undo, step].slice(-MOST_STEPS);
  }

  // `from` is "undo" or "redo". The sheet that changes is opened, so that nothing changes out of sight.
  retrace(from) {
    let step;
    this.change((state) => {
      step = state[from].pop();
      if (step) state[from === "undo" ? "redo" : "undo"].push(this.take(step.sheet ? { ...step, open: step.id } : step));
    });
    return step;
  }

  // Version 1.0.0 kept one sheet under each address of the pad's page. The last of `paths` is the present one.
  adoptOldSheets(paths, tidy) {
    try {
      for (const path of paths) {
        const [id, key] = [newId(), `pad:${path}`];
        const sheet = { written: tidy(localStorage.getItem(key) ?? ""), changed: Date.now() };
        if (!sheet.written) continue;
        this.change(({ open }) => this.take({ id, sheet, open: path === paths.at(-1) ? id : open }));
        if (this.saved) localStorage.removeItem(key);
      }
    } catch {
      // Storage is blocked, so it holds none.
    }
  }
}

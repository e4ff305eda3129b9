// Adds up a sheet, as `rules/pads/pad.py` does. It touches no page, and every number and word comes from the server.

class Refused extends Error {}

// Unicode keeps each script's digits in runs from 0 to 9, so a digit's value is its place in its run.
function digitValue(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

class Pad {
  lines = [];
  over = false;
  declarersShown = true;

  constructor(setup, written) {
    Object.assign(this, setup, { written, answers: {} });
    for (const [question, choices] of Object.entries(this.choices)) {
      const answer = this.typed(question).trim().toLowerCase();
      this.answers[question] = choices.includes(answer) ? answer : choices[0];
    }
    this.seats = [...Array(Number(this.answers.players)).keys()];
    this.names = this.seats.map((seat) => this.name(seat));
    this.nameBoxes = this.seats.map((seat) => this.cell(`name${seat}`, seat, this.say("name_label", { number: seat + 1 })));
  }

  typed(box) {
    return this.written[box] ?? "";
  }

  say(key, values) {
    return this.wordings[key].replace(/%\((\w+)\)[sd]|%%/g, (_, name) => (name ? values[name] : "%"));
  }

  refuse(reason) {
    throw new Refused(reason);
  }

  joined(between, items) {
    return items.length ? items.reduce((first, second) => this.say(between, { first, second })) : "";
  }

  // `a, b and c`, from two or more.
  listed(items) {
    return this.joined("and", [this.joined("comma", items.slice(0, -1)), items.at(-1)]);
  }

  verdict(winners) {
    const names = winners.map((seat) => this.names[seat]);
    const headline =
      names.length > 1 ? this.say("several_share", { names: this.listed(names) }) : this.say("one_wins", { name: names[0] });
    return this.say("full_stop", { headline });
  }

  houseRulesLabel() {
    const chosen = Object.entries(this.houseRules).flatMap(([name, called]) => called[this.answers[name]] ?? []);
    return chosen.length ? this.say("house_rules", { rules: this.joined("comma", chosen) }) : this.say("no_house_rules");
  }

  name(seat) {
    const typed = [...this.typed(`name${seat}`).trim()].slice(0, this.longestName).join("");
    return typed || this.say("unnamed", { number: seat + 1 });
  }

  cell(name, seat, label) {
    return { name, typed: this.typed(name), player: this.names[seat], running: "", out: false, label };
  }

  readLine(number) {
    const label = (seat) => this.say("box_label", { name: this.names[seat], number });
    const cells = this.seats.map((seat) => this.cell(`r${number}p${seat}`, seat, label(seat)));
    const declarer = this.typed(`r${number}d`);
    // A declarer stays chosen even when the sheet is cut to fewer players.
    const candidates = {};
    for (let seat = 0; seat < this.choices.players.at(-1); seat++) {
      if (seat < this.seats.length || `${seat}` === declarer) candidates[seat] = this.name(seat);
    }
    return { number, cells, declarer, note: "", wrong: false, heading: this.say("heading", { number }), candidates };
  }

  // A line's numbers by seat, once every box is filled in.
  numbers(line, most) {
    const numbers = new Map();
    for (const [seat, { typed, player: name, out }] of line.cells.entries()) {
      const text = typed.normalize("NFKC").trim();
      if (out || !text) continue;
      if (!/^\p{Nd}{1,9}$/u.test(text)) this.refuse(this.say("not_a_number", { name, most }));
      const points = Number([...text].map(digitValue).join(""));
      if (points > most) this.refuse(this.say("too_many", { name, points, most }));
      numbers.set(seat, points);
    }
    return line.cells.every(({ out }, seat) => out || numbers.has(seat)) ? numbers : null;
  }

  // Scores line after line until one is unfinished or wrong. Lines written below that are kept.
  fill(score) {
    const pattern = new RegExp(`^(?:${this.box})$`);
    const boxes = Object.keys(this.written)
      .map((name) => this.typed(name) && pattern.exec(name))
      .filter((box) => box?.[1])
      .map(([, number, seat = 0]) => ({ number: Number(number), shown: seat < this.seats.length }));
    const last = Math.max(0, ...boxes.filter(({ shown }) => shown).map(({ number }) => number));
    let going = true;
    while (this.lines.length < this.mostLines && (going || this.lines.length < last)) {
      const line = this.readLine(this.lines.length + 1);
      this.lines.push(line);
      if (this.over) line.note = this.say("after_the_end");
      else if (going) {
        try {
          going = score(line);
        } catch (error) {
          if (!(error instanceof Refused)) throw error;
          [line.note, line.wrong, going] = [error.message, true, false];
        }
        if (!going && !line.note && line.number < last) line.note = this.say("unfinished");
      }
    }
    const notes = [];
    if (boxes.some(({ shown }) => !shown)) notes.push(this.say("more_players"));
    if (going || last > this.mostLines) notes.push(this.say("full", { most: this.mostLines }));
    this.note = this.joined("next_sentence", notes);
    return this;
  }
}

// `setup` is the server's `Pad.for_script`, `game` is that game's module, and `written` has each box's text.
export function addUp(setup, game, written) {
  const pad = new Pad(setup, written);
  return pad.fill(game.scorer(pad));
}

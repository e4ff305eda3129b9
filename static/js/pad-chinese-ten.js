// Chinese Ten's sums, as `rules/pads/chinese_ten.py` has the engine do them.

// Gives a function that scores the next line, and says whether it was complete.
export function scorer(pad) {
  const players = pad.seats.length;
  const { obstacle, pack, fractions } = pad.rules[pad.answers.scoring][players];
  // Break-even may be a fraction, so balances count in shares of a point: thirds, for three players.
  const balances = pad.seats.map(() => 0);

  function signed(shares) {
    const size = Math.abs(shares);
    return shares ? `${shares < 0 ? "−" : "+"}${Math.floor(size / players) || ""}${fractions[size % players]}` : "0";
  }

  return (line) => {
    if (obstacle) pad.refuse(obstacle);
    const scores = pad.numbers(line, pack);
    if (!scores) return false;
    const counted = [...scores.values()].reduce((sum, points) => sum + points);
    if (counted !== pack) pad.refuse(pad.say("miscounted", { counted, pack }));
    for (const [seat, points] of scores) {
      balances[seat] += points * players - pack;
      line.cells[seat].running = signed(balances[seat]);
    }
    const best = Math.max(...scores.values());
    line.note = pad.verdict(pad.seats.filter((seat) => scores.get(seat) === best));
    return true;
  };
}

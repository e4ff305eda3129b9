"""The solitaire's directives."""

from play.engine import tens_solitaire
from play.engine.cards import Cards, signs
from play.engine.game import IllegalMove, Move
from play.engine.tens_solitaire import Board, State
from rules.directives.block import Answer, Block, Frame, Row, cards_in, distinct, slots


def position(grid: Cards, stock: Cards = ()) -> State:
    distinct(grid, stock)
    return State(stock, (Board(grid, fresh=()),), winnable=False)


def example(block: Block) -> str:
    state, frames = position(block.cards("grid"), block.cards("stock", "")), []
    for written in block.steps("move"):
        board = state.boards[0]
        with written.named_in_errors():
            move = Move.read(written.text)
            state = tens_solitaire.apply(state, 0, move)
        said = f"Remove {signs(move.cards)}." if move.cards else "You give up."
        frames.append(
            Frame([Row("", slots(board.grid, new=board.fresh, out=move.cards))], said, written.note)
        )
    board = state.boards[0]
    said = f"That makes {board.cleared} cleared. " + (
        "No move is left." if board.finished else "Play goes on."
    )
    frames.append(Frame([Row("", slots(board.grid, new=board.fresh))], said))
    return block.show("example", frames=frames, grid=True)


def try_it(block: Block) -> str:
    state, answers = position(block.cards("grid")), []
    for choice in map(cards_in, block.text("choices").split("|")):
        try:
            tens_solitaire.apply(state, 0, Move("remove", tuple(sorted(choice))))
            why = "They make ten." if len(choice) == 2 else "All four are in the grid."
            answers.append(Answer(signs(choice), True, why))
        except IllegalMove as error:
            answers.append(Answer(signs(choice), False, str(error)))
    rows = [Row("", slots(state.boards[0].grid))]
    return block.show("try", question="Which of these can you remove?", rows=rows, answers=answers, grid=True)

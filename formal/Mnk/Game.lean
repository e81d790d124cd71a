/-!
The game: two players take turns to put a stone on an empty cell, and the first line wins.
Nobody passes.
-/

inductive Player where
  | x
  | o
  deriving DecidableEq

def Player.opponent : Player → Player
  | .x => .o
  | .o => .x

structure Rules where
  rows : Nat
  cols : Nat
  /-- The stones in a line. -/
  k : Nat
  /-- Whether a longer line counts for nothing. Otherwise the rule is `free`. -/
  isExact : Bool

/-- The cells are numbered from 0, row by row. -/
def Rules.area (rules : Rules) : Nat := rules.rows * rules.cols

/-- The cell in a row and a column, unless that is off the board. -/
def Rules.cell (rules : Rules) (row col : Int) : Option Nat :=
  if 0 ≤ row ∧ row < rules.rows ∧ 0 ≤ col ∧ col < rules.cols then
    some (row.toNat * rules.cols + col.toNat)
  else none

/-- Whose stone is on each cell. -/
abbrev Board := Nat → Option Player

def Board.put (board : Board) (cell : Nat) (player : Player) : Board :=
  fun other => if other = cell then some player else board other

def IsMove (rules : Rules) (board : Board) (cell : Nat) : Prop :=
  cell < rules.area ∧ board cell = none

/-- The rows down and the columns to the right of one step along a line. -/
def directions : List (Int × Int) := [(0, 1), (1, 0), (1, 1), (1, -1)]

/-- The player has K stones in a row, and under `exact` none that touches an end of them. -/
def HasLine (rules : Rules) (board : Board) (player : Player) : Prop :=
  ∃ row col down right, (down, right) ∈ directions ∧
    let owns (steps : Int) :=
      ∃ cell, rules.cell (row + steps * down) (col + steps * right) = some cell ∧
        board cell = some player
    (∀ steps : Nat, steps < rules.k → owns steps) ∧ (rules.isExact → ¬owns (-1) ∧ ¬owns rules.k)

/-- `ForcesWin rules hero board mover`: the hero can force a win, if it is the mover's turn. -/
inductive ForcesWin (rules : Rules) (hero : Player) : Board → Player → Prop where
  /-- The hero has won already. -/
  | line {board mover} :
    ¬HasLine rules board hero.opponent →
    HasLine rules board hero →
    ForcesWin rules hero board mover
  /-- The hero has not lost, and some move wins. -/
  | move {board cell} :
    ¬HasLine rules board hero.opponent →
    IsMove rules board cell →
    ForcesWin rules hero (board.put cell hero) hero.opponent →
    ForcesWin rules hero board hero
  /-- The hero has not lost, the board is not full, and every move of the opponent loses. -/
  | replies {board} :
    ¬HasLine rules board hero.opponent →
    (∃ cell, IsMove rules board cell) →
    (∀ cell, IsMove rules board cell → ForcesWin rules hero (board.put cell hero.opponent) hero) →
    ForcesWin rules hero board hero.opponent

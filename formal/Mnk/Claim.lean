import Mnk.Game

/-! What a proof file claims, and how its first lines say so. -/

structure Claim where
  rules : Rules
  board : Board
  mover : Player
  winner : Player

def Claim.Holds (claim : Claim) : Prop :=
  ForcesWin claim.rules claim.winner claim.board claim.mover

def Player.name : Player → String
  | .x => "X"
  | .o => "O"

/-- Such as `3,4,3 free X.../..../.... O` and `X wins`, each on a line. -/
def Claim.text (claim : Claim) : String :=
  let { rows, cols, k, isExact } := claim.rules
  let rule := if isExact then "exact" else "free"
  let mark (cell : Nat) := (claim.board cell).elim "." Player.name
  let marks (row : Nat) := String.join ((List.range cols).map fun col => mark (row * cols + col))
  let board := "/".intercalate ((List.range rows).map marks)
  s!"{rows},{cols},{k} {rule} {board} {claim.mover.name}\n{claim.winner.name} wins\n"

/-- The bytes begin with the line of their format, and then the claim. -/
def Names (bytes : ByteArray) (claim : Claim) : Prop :=
  ∃ format ∈ ["mnk-proof 2\n", "mnk-proof 4\n"],
    let header := (format ++ claim.text).toUTF8
    bytes.extract 0 header.size = header

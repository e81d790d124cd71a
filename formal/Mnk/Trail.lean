import Mnk.Record

/-!
The position of each record, from its changes. A *trail* has the position after each of its stones,
so that only those above a changed one are put again. Each is valid by its type, and nothing else
matters to the theorem.
-/

/-- A valid position that has no pairs. -/
structure Plain (grid : Grid) where
  position : Position
  valid : grid.IsValid position
  noPairs : position.pairs.list = []

structure Trail.Step (grid : Grid) where
  cell : Nat
  isOwn : Bool
  after : Plain grid

structure Trail (grid : Grid) where
  start : Plain grid
  /-- The last comes first. -/
  steps : List (Trail.Step grid)

namespace Trail
variable {grid : Grid} (trail : Trail grid)

def empty (grid : Grid) : Trail grid := ⟨⟨grid.start, Grid.start_valid, rfl⟩, []⟩

def last : Plain grid := trail.steps.head?.elim trail.start (·.after)

def put (cell : Nat) (isOwn : Bool) : Trail grid :=
  let { position, valid, noPairs } := trail.last
  let after : Plain grid :=
    if isOwn then ⟨_, valid.putOwn (cell := cell) (by simp [Pairs.mem_cells, noPairs]), noPairs⟩
    else ⟨_, valid.putFoe (cell := cell), noPairs⟩
  { trail with steps := { cell, isOwn, after } :: trail.steps }

def without (cells : List Nat) : Trail grid :=
  let untouched := (trail.steps.reverse.takeWhile (·.cell ∉ cells)).length
  let (above, below) := trail.steps.splitAt (trail.steps.length - untouched)
  (above.filter (·.cell ∉ cells)).foldr (fun step trail => trail.put step.cell step.isOwn)
    { trail with steps := below }

/-- A cell that is in several lists goes by the last. -/
def change (hero : Player) (changes : Changes) : Trail grid :=
  let trail := trail.without (changes.emptied ++ changes.x ++ changes.o)
  let trail := (changes.x.removeAll changes.o).eraseDups.foldl (·.put · (hero = .x)) trail
  changes.o.eraseDups.foldl (·.put · (hero = .o)) trail

end Trail
